package dev.roost.compiler.weave;

import java.lang.constant.ClassDesc;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What the weaver needs to know of the classes that a block mentions. Not thread-safe. */
public final class Hierarchy {
    /**
     * One class or interface, with others given by binary name.
     *
     * @param isPublic whether the JVM lets any package name it, as it does a protected member class
     * @param isOpen whether it is neither final nor sealed
     */
    public record Type(boolean isPublic, boolean isOpen, List<String> supertypes, List<String> permittedSubtypes) {}

    private final Function<String, Optional<Type>> source;
    private final Map<String, Optional<Type>> known = new HashMap<>();

    /** Creates a hierarchy that asks {@code source} about each binary name once. */
    public Hierarchy(Function<String, Optional<Type>> source) {
        this.source = source;
    }

    /** Returns the hierarchy that {@code loader} sees. Classes are loaded, but never initialised. */
    public static Hierarchy of(ClassLoader loader) {
        return new Hierarchy(name -> {
            try {
                return Optional.of(describe(Class.forName(name, false, loader)));
            } catch (ClassNotFoundException | NoClassDefFoundError _) {
                return Optional.empty();
            }
        });
    }

    /** Tells whether every instance of {@code type} is a {@code supertype}, which must be an interface. */
    boolean isSubtype(ClassDesc type, ClassDesc supertype) {
        return type.isClassOrInterface() && isSubtype(Names.binary(type), Names.binary(supertype));
    }

    /** Tells whether some instance of {@code type} could be a {@code supertype}, which must be an interface. */
    boolean mayBe(ClassDesc type, ClassDesc supertype) {
        return mayBe(Names.binary(type), Names.binary(supertype));
    }

    /** Tells whether code in {@code from} is certain to be allowed to cast to {@code type}. */
    boolean isAccessible(ClassDesc type, ClassDesc from) {
        if (type.isArray()) {
            return isAccessible(type.componentType(), from);
        }
        return type.isPrimitive()
                || type.packageName().equals(from.packageName())
                || find(Names.binary(type)).filter(Type::isPublic).isPresent();
    }

    private boolean isSubtype(String type, String supertype) {
        if (type.equals(supertype)) {
            return true;
        }
        if (type.startsWith("java.") && !supertype.startsWith("java.")) {
            return false;
        }
        for (String parent : require(type).supertypes()) {
            if (isSubtype(parent, supertype)) {
                return true;
            }
        }
        return false;
    }

    private boolean mayBe(String name, String supertype) {
        Optional<Type> type = find(name);
        return type.isEmpty()
                || type.get().isOpen()
                || isSubtype(name, supertype)
                || type.get().permittedSubtypes().stream().anyMatch(subtype -> mayBe(subtype, supertype));
    }

    private Type require(String name) {
        return find(name).orElseThrow(() -> new TypeNotPresentException(name, null));
    }

    private Optional<Type> find(String name) {
        return known.computeIfAbsent(name, source);
    }

    private static Type describe(Class<?> type) {
        List<String> supertypes = names(type.getInterfaces());
        if (type.getSuperclass() != null) {
            supertypes.add(type.getSuperclass().getName());
        }
        int modifiers = type.getModifiers();
        return new Type(
                Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers),
                !Modifier.isFinal(modifiers) && !type.isSealed(),
                supertypes,
                type.isSealed() ? names(type.getPermittedSubclasses()) : List.of());
    }

    private static List<String> names(Class<?>[] types) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : types) {
            names.add(type.getName());
        }
        return names;
    }
}
