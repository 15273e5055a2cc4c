package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;

import dev.roost.compiler.weave.Woven.LargeBlock;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ConstantPoolBuilder;
import java.lang.invoke.SerializedLambda;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;

/** Weaves the async blocks of one class. The same input gives the same bytes, and woven classes are left alone. */
public final class Weaver {
    // The weaver writes its own frames, and widening a jump would need one that it does not have.
    static final ClassFile CLASS_FILES =
            ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS, ClassFile.ShortJumpsOption.FAIL_ON_SHORT_JUMPS);

    private final Host host;

    private final Machines machines;
    private final Calls calls;
    private final SequencedMap<String, byte[]> classFiles = new LinkedHashMap<>();
    private boolean changed;

    private Weaver(byte[] classFile, Hierarchy hierarchy, boolean inHost, String infix) {

        host = new Host(CLASS_FILES.parse(classFile), hierarchy);
        machines = new Machines(host, hierarchy, inHost, infix);
        calls = new Calls(host, machines);
    }

    /** Tells cheaply whether {@link #weave} could change a class. */
    public static boolean mayChange(byte[] classFile) {
        String text = new String(classFile, StandardCharsets.ISO_8859_1);
        return text.contains("altMetafactory") || text.contains("dev/roost/scope/Scope");
    }

    /**
     * Weaves a class that has not been loaded. The code of its blocks stays in it, and it is the last of the results.
     *
     * @throws WeaveException if a block cannot be woven
     * @throws TypeNotPresentException if a class that matters is missing from the hierarchy
     */
    public static Woven weave(byte[] classFile, Hierarchy hierarchy) {
        return mayChange(classFile)
                ? new Weaver(classFile, hierarchy, true, "$$").weaveHost()
                : new Woven(new LinkedHashMap<>(), List.of());
    }

    /**
     * Weaves one block of a class that has been loaded, and the blocks within it. The first of the results is its machine,
     * whose static method {@code create} takes the captured values and the block's argument, if it has one.
     *
     * @param classFiles gives the class file with a binary name
     * @param serial a number that no other call for this class has, to keep the results' names apart
     * @return nothing if {@code classFile} has no such block
     * @throws WeaveException if a block cannot be woven
     */
    public static Optional<SequencedMap<String, byte[]>> extract(
            SerializedLambda block,
            byte[] classFile,
            Hierarchy hierarchy,
            Function<String, Optional<byte[]>> classFiles,
            long serial) {
        Weaver weaver = new Weaver(classFile, hierarchy, false, "$$" + serial + "$");
        return weaver.host.sites().stream()
                .filter(site -> site.made(block))
                .findFirst()
                .map(site -> weaver.extract(site, hierarchy, classFiles));
    }

    private SequencedMap<String, byte[]> extract(
            BlockSite site, Hierarchy hierarchy, Function<String, Optional<byte[]>> loaded) {
        machines.machineFor(site);
        for (int i = 0; i < machines.plans().size(); i++) {
            Plan plan = machines.plans().get(i);
            classFiles.put(Names.binary(plan.machine), CLASS_FILES.build(plan.machine, type -> {
                var access = new Relocation(host.type(), plan.machine, hierarchy, loaded);
                writeBlock(type, plan, access);
                access.declareFields(type);
                MachineClass.write(type, plan, host);
            }));
        }
        writeFactories();
        return classFiles;
    }

    private Woven weaveHost() {
        Set<Body> lambdas = new HashSet<>();
        for (BlockSite site : host.sites()) {
            host.lambda(site.implementation()).ifPresent(lambdas::add);
        }
        boolean needsDeserializers = host.needsDeserializers();
        byte[] woven = CLASS_FILES.build(host.model().thisClass(), ConstantPoolBuilder.of(host.model()), type -> {
            for (ClassElement element : host.model()) {
                if (!(element instanceof MethodModel method)) {
                    type.with(element);
                } else if (host.body(method).filter(lambdas::contains).isEmpty()
                        && (needsDeserializers || !Host.isDeserializer(method))) {
                    writeMethod(type, method);
                }
            }
            for (int i = 0; i < machines.plans().size(); i++) {
                writeBlock(type, machines.plans().get(i), Access.DIRECT);
            }
        });
        if (!changed) {
            return new Woven(classFiles, List.of());
        }
        for (Plan plan : machines.plans()) {
            classFiles.put(
                    Names.binary(plan.machine),
                    CLASS_FILES.build(plan.machine, type -> MachineClass.write(type, plan, host)));
        }
        writeFactories();
        classFiles.put(Names.binary(host.type()), woven);
        return new Woven(classFiles, tooLarge(woven));
    }

    private void writeMethod(ClassBuilder type, MethodModel method) {
        Body body = host.body(method).filter(calls::changes).orElse(null);
        if (body == null) {
            type.with(method);
            return;
        }
        changed = true;
        type.transformMethod(method, (copy, element) -> {
            if (element instanceof CodeModel) {
                withinLimits(host.origin(body).at(body.line(0)), () -> copy.withCode(code -> calls.copy(code, body)));
            } else {
                copy.with(element);
            }
        });
    }

    /** The machine is no nestmate of the host, so the method is as private as a package, or an interface, allows. */
    private void writeBlock(ClassBuilder type, Plan plan, Access access) {
        int flags =
                ACC_SYNTHETIC | (plan.keepsReceiver ? ACC_FINAL : ACC_STATIC) | (host.isInterface() ? ACC_PUBLIC : 0);
        withinLimits(
                plan.site.origin().at(plan.site.line()),
                () -> type.withMethodBody(
                        plan.methodName(),
                        plan.methodType(),
                        flags,
                        code -> new BodyWriter(code, plan, calls, access).write()));
    }

    private static void withinLimits(StackTraceElement place, Runnable writeMethod) {
        try {
            writeMethod.run();
        } catch (IllegalArgumentException e) {
            String message = String.valueOf(e.getMessage());
            if (!message.startsWith("Label target offset") && !message.startsWith("Code length")) {
                throw e;
            }
            throw new WeaveException(
                    place,
                    "its code is too large for one method. Move a part of it to a block or a method of its own.");
        }
    }

    private void writeFactories() {
        machines.factories().forEach((name, plan) -> {
            FactoryClass factory = new FactoryClass(name, plan.site, plan.machine);
            classFiles.put(Names.binary(name), CLASS_FILES.build(name, type -> factory.write(type, host)));
        });
    }

    private List<LargeBlock> tooLarge(byte[] woven) {
        List<LargeBlock> large = new ArrayList<>();
        if (woven.length > Woven.JIT_LIMIT) {
            List<MethodModel> methods = CLASS_FILES.parse(woven).methods();
            int next = methods.size() - machines.plans().size();
            for (Plan plan : machines.plans()) {
                int bytes = methods.get(next++)
                        .findAttribute(Attributes.code())
                        .orElseThrow()
                        .codeLength();
                if (bytes > Woven.JIT_LIMIT) {
                    large.add(new LargeBlock(plan.site.origin().at(plan.site.line()), bytes));
                }
            }
        }
        return large;
    }
}
