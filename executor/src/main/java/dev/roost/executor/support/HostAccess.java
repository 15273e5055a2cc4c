package dev.roost.executor.support;

import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;

/**
 * Bootstrap methods for a block that was woven on first use, and so lives outside the class it was written in, its host.
 * They grant nothing that the caller's own lookup does not. A member is given as its kind, owner, name and descriptor,
 * separated by spaces.
 */
public final class HostAccess {
    private HostAccess() {}

    /** Links a use of {@code member} as if {@code host} had made it. */
    public static CallSite member(Lookup caller, String name, MethodType type, Class<?> host, String member)
            throws ReflectiveOperationException {
        return new ConstantCallSite(resolve(member, MethodHandles.privateLookupIn(host, caller))
                .asFixedArity()
                .asType(type));
    }

    /** Links a lambda as if {@code host} had made it. The {@code arguments} lack the second, the implementation. */
    public static CallSite lambda(
            Lookup caller,
            String name,
            MethodType type,
            Class<?> host,
            String implementation,
            MethodHandle metafactory,
            Object... arguments)
            throws Throwable {
        Lookup inHost = MethodHandles.privateLookupIn(host, caller);
        List<Object> all = new ArrayList<>(List.of(arguments));
        all.add(1, resolve(implementation, inHost));
        all.addAll(0, List.of(inHost, name, type));
        return (CallSite) metafactory.invokeWithArguments(all);
    }

    /** As with an instruction, and unlike with a constant, the classes in the descriptor need not be accessible. */
    private static MethodHandle resolve(String member, Lookup inHost) throws ReflectiveOperationException {
        String[] parts = member.split(" ", 4);
        Class<?> owner = ClassDesc.ofDescriptor(parts[1]).resolveConstantDesc(inHost);
        String name = parts[2];
        Class<?> host = inHost.lookupClass();
        String descriptor = parts[3].startsWith("(") ? parts[3] : "()" + parts[3];
        MethodType type = MethodType.fromMethodDescriptorString(descriptor, host.getClassLoader());
        return switch (Kind.valueOf(parts[0])) {
            case STATIC, INTERFACE_STATIC -> inHost.findStatic(owner, name, type);
            case VIRTUAL, INTERFACE_VIRTUAL -> inHost.findVirtual(owner, name, type);
            case SPECIAL, INTERFACE_SPECIAL -> inHost.findSpecial(owner, name, type, host);
            case CONSTRUCTOR -> inHost.findConstructor(owner, type);
            case GETTER -> inHost.findGetter(owner, name, type.returnType());
            case SETTER -> inHost.findSetter(owner, name, type.returnType());
            case STATIC_GETTER -> inHost.findStaticGetter(owner, name, type.returnType());
            case STATIC_SETTER -> inHost.findStaticSetter(owner, name, type.returnType());
        };
    }
}
