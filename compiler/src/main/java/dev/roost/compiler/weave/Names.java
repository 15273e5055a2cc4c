package dev.roost.compiler.weave;

import java.lang.constant.ClassDesc;

/** The types that the weaver looks for, and those that woven code refers to. */
final class Names {
    static final ClassDesc ASYNC = executor("Async");
    static final ClassDesc ASYNC_CLOSEABLE = executor("AsyncCloseable");
    static final ClassDesc CANCELLED = executor("Cancelled");
    static final ClassDesc CONTEXT = executor("Context");
    static final ClassDesc FUTURE = executor("Future");
    static final ClassDesc POLL = executor("Poll");
    static final ClassDesc BLOCK = executor("Block");
    static final ClassDesc VOID_BLOCK = executor("VoidBlock");
    static final ClassDesc BLOCK_FUNCTION = executor("BlockFunction");
    static final ClassDesc BLOCK_CONSUMER = executor("BlockConsumer");
    static final ClassDesc MACHINE = executor("support/Machine");
    static final ClassDesc SCOPED_MACHINE = executor("support/ScopedMachine");
    static final ClassDesc HOST_ACCESS = executor("support/HostAccess");
    static final ClassDesc SCOPE = ClassDesc.ofInternalName("dev/roost/scope/Scope");
    static final ClassDesc AUTO_CLOSEABLE = ClassDesc.ofInternalName("java/lang/AutoCloseable");
    static final ClassDesc LAMBDA_METAFACTORY = ClassDesc.ofInternalName("java/lang/invoke/LambdaMetafactory");

    private Names() {}

    /** Returns the name that {@link Class#getName()} gives a class or interface. */
    static String binary(ClassDesc type) {
        String descriptor = type.descriptorString();
        return descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
    }

    private static ClassDesc executor(String name) {
        return ClassDesc.ofInternalName("dev/roost/executor/".concat(name));
    }
}
