package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.CD_Object;

import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;

/**
 * A lambda or method reference whose target is a block type.
 *
 * @param captures takes the captured values and returns the block's type
 * @param implementation the lambda's method, or the method referred to
 * @param signature the type of {@code run}, with the erasures of the type arguments put in
 * @param interfaces what the block implements
 * @param runTypes the descriptors under which it implements {@code run}
 */
record BlockSite(
        MethodTypeDesc captures,
        DirectMethodHandleDesc implementation,
        MethodTypeDesc signature,
        SequencedSet<ClassDesc> interfaces,
        SequencedSet<MethodTypeDesc> runTypes,
        Origin origin,
        int line) {
    private static final List<ClassDesc> BLOCK_TYPES =
            List.of(Names.BLOCK, Names.VOID_BLOCK, Names.BLOCK_FUNCTION, Names.BLOCK_CONSUMER);

    /** Tells whether {@code call} makes a block. Blocks are serializable, so they all come from one bootstrap method. */
    static boolean matches(InvokeDynamicInstruction call, Hierarchy hierarchy) {
        if (!call.name().equalsString("run")
                || !call.bootstrapMethod().owner().equals(Names.LAMBDA_METAFACTORY)
                || !call.bootstrapMethod().methodName().equals("altMetafactory")) {
            return false;
        }
        ClassDesc type = call.typeSymbol().returnType();
        return BLOCK_TYPES.contains(type) || BLOCK_TYPES.stream().anyMatch(block -> hierarchy.isSubtype(type, block));
    }

    /** Reads the arguments of {@link LambdaMetafactory#altMetafactory}. */
    static BlockSite of(InvokeDynamicInstruction call, Origin origin, int line) {
        var arguments = call.bootstrapArgs().iterator();
        var runTypes = new LinkedHashSet<>(List.of((MethodTypeDesc) arguments.next()));
        var implementation = (DirectMethodHandleDesc) arguments.next();
        var signature = (MethodTypeDesc) arguments.next();
        int flags = (Integer) arguments.next();
        var interfaces = new LinkedHashSet<>(List.of(call.typeSymbol().returnType()));
        for (int n = (flags & LambdaMetafactory.FLAG_MARKERS) == 0 ? 0 : count(arguments.next()); n > 0; n--) {
            interfaces.add((ClassDesc) arguments.next());
        }
        for (int n = (flags & LambdaMetafactory.FLAG_BRIDGES) == 0 ? 0 : count(arguments.next()); n > 0; n--) {
            runTypes.add((MethodTypeDesc) arguments.next());
        }
        return new BlockSite(call.typeSymbol(), implementation, signature, interfaces, runTypes, origin, line);
    }

    /** Tells whether this site made {@code block}, or one that does the same. */
    boolean made(SerializedLambda block) {
        return implementation.methodName().equals(block.getImplMethodName())
                && implementation.lookupDescriptor().equals(block.getImplMethodSignature())
                && signature.descriptorString().equals(block.getInstantiatedMethodType())
                && captures.parameterCount() == block.getCapturedArgCount()
                && implementation.owner().equals(ClassDesc.ofInternalName(block.getImplClass()));
    }

    /** Returns the type of the block's {@code start} method. */
    MethodTypeDesc startType() {
        return signature.parameterCount() == 0
                ? MethodTypeDesc.of(Names.FUTURE)
                : MethodTypeDesc.of(Names.FUTURE, CD_Object);
    }

    /** Returns the type of the method that makes a machine from the captured values and the argument, if any. */
    MethodTypeDesc createType() {
        List<ClassDesc> parameters = new ArrayList<>(captures.parameterList());
        parameters.addAll(startType().parameterList());
        return MethodTypeDesc.of(Names.FUTURE, parameters);
    }

    private static int count(ConstantDesc argument) {
        return (Integer) argument;
    }
}
