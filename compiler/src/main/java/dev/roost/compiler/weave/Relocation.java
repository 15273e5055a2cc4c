package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PROTECTED;
import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Access for code that was moved out of a host that is loaded already. It is in the host's package, and reaches private,
 * protected and super members through {@code HostAccess}.
 */
final class Relocation implements Access {
    private static final DirectMethodHandleDesc MEMBER =
            ConstantDescs.ofCallsiteBootstrap(Names.HOST_ACCESS, "member", CD_CallSite, CD_Class, CD_String);
    private static final DirectMethodHandleDesc LAMBDA = ConstantDescs.ofCallsiteBootstrap(
            Names.HOST_ACCESS, "lambda", CD_CallSite, CD_Class, CD_String, CD_MethodHandle, CD_Object.arrayType());

    private final ClassDesc host;
    private final StackTraceElement place;
    private final Function<String, Optional<byte[]>> classFiles;
    private final Map<ClassDesc, Optional<ClassModel>> models = new HashMap<>();

    Relocation(ClassDesc host, StackTraceElement place, Function<String, Optional<byte[]>> classFiles) {
        this.host = host;
        this.place = place;
        this.classFiles = classFiles;
    }

    @Override
    public boolean isDenied(Instruction instruction) {
        return member(instruction).filter(this::isRestricted).isPresent();
    }

    @Override
    public void bridge(CodeBuilder code, Instruction instruction) {
        DirectMethodHandleDesc member = member(instruction).orElseThrow();
        String described = String.join(
                " ",
                member.kind().name(),
                member.owner().descriptorString(),
                member.methodName(),
                member.lookupDescriptor());
        if (instruction instanceof InvokeDynamicInstruction call) {
            List<ConstantDesc> arguments = new ArrayList<>(call.bootstrapArgs());
            arguments.remove(1);
            arguments.addAll(0, List.of(host, described, call.bootstrapMethod()));
            code.invokedynamic(DynamicCallSiteDesc.of(
                    LAMBDA, call.name().stringValue(), call.typeSymbol(), arguments.toArray(ConstantDesc[]::new)));
            return;
        }
        // The parameters are erased, because linking checks access to every class that the call site's type names.
        MethodTypeDesc type = member.invocationType();
        requireAccessible(type.returnType(), member);
        type.parameterList().forEach(parameter -> requireAccessible(parameter, member));
        List<ClassDesc> erased = type.parameterList().stream()
                .map(parameter -> parameter.isPrimitive() ? parameter : CD_Object)
                .toList();
        code.invokedynamic(DynamicCallSiteDesc.of(
                MEMBER, "member", MethodTypeDesc.of(type.returnType(), erased), host, described));
    }

    // The host may use a member whose signature has a class that it cannot access, but a method handle may not.
    private void requireAccessible(ClassDesc type, DirectMethodHandleDesc member) {
        if (type.isArray()) {
            requireAccessible(type.componentType(), member);
        } else if (!type.isPrimitive()
                && !type.packageName().equals(host.packageName())
                && models.computeIfAbsent(type, this::parse)
                        .filter(model -> !model.flags().has(AccessFlag.PUBLIC))
                        .isPresent()) {
            throw new WeaveException(
                    place,
                    "it uses " + member.methodName() + ", whose signature has " + Names.binary(type)
                            + ", which is not public. Use that member in a method that the block calls, or weave at"
                            + " build time.");
        }
    }

    private boolean isRestricted(DirectMethodHandleDesc member) {
        return member.kind() == Kind.SPECIAL
                || member.kind() == Kind.INTERFACE_SPECIAL
                || (flags(member.owner(), member) & (ACC_PRIVATE | ACC_PROTECTED)) != 0;
    }

    /** Returns the flags of a member that {@code type} declares or inherits from a class, or else 0. */
    private int flags(ClassDesc type, DirectMethodHandleDesc member) {
        ClassModel model = models.computeIfAbsent(type, this::parse).orElse(null);
        if (model == null) {
            return 0;
        }
        for (MethodModel method : model.methods()) {
            if (method.methodName().equalsString(member.methodName())
                    && method.methodType().equalsString(member.lookupDescriptor())) {
                return method.flags().flagsMask();
            }
        }
        for (FieldModel field : model.fields()) {
            if (field.fieldName().equalsString(member.methodName())
                    && field.fieldType().equalsString(member.lookupDescriptor())) {
                return field.flags().flagsMask();
            }
        }
        // An interface has Object's public methods only, and may inherit a public clone().
        return model.flags().has(AccessFlag.INTERFACE)
                ? 0
                : model.superclass()
                        .map(parent -> flags(parent.asSymbol(), member))
                        .orElse(0);
    }

    private Optional<ClassModel> parse(ClassDesc type) {
        return type.isArray()
                ? Optional.empty()
                : classFiles.apply(Names.binary(type)).map(Weaver.CLASS_FILES::parse);
    }

    private static Optional<DirectMethodHandleDesc> member(Instruction instruction) {
        return switch (instruction) {
            case InvokeInstruction call
            when !call.owner().asSymbol().isArray() ->
                Optional.of(MethodHandleDesc.of(
                        kind(call),
                        call.owner().asSymbol(),
                        call.name().stringValue(),
                        call.type().stringValue()));
            case FieldInstruction field ->
                Optional.of(MethodHandleDesc.ofField(
                        kind(field), field.owner().asSymbol(), field.name().stringValue(), field.typeSymbol()));
            case InvokeDynamicInstruction call
            when call.bootstrapMethod().owner().equals(Names.LAMBDA_METAFACTORY) ->
                Optional.of((DirectMethodHandleDesc) call.bootstrapArgs().get(1));
            default -> Optional.empty();
        };
    }

    private static Kind kind(InvokeInstruction call) {
        return switch (call.opcode()) {
            case INVOKEVIRTUAL -> Kind.VIRTUAL;
            case INVOKEINTERFACE -> Kind.INTERFACE_VIRTUAL;
            case INVOKESTATIC -> call.isInterface() ? Kind.INTERFACE_STATIC : Kind.STATIC;
            default ->
                call.name().equalsString(INIT_NAME)
                        ? Kind.CONSTRUCTOR
                        : call.isInterface() ? Kind.INTERFACE_SPECIAL : Kind.SPECIAL;
        };
    }

    private static Kind kind(FieldInstruction field) {
        return switch (field.opcode()) {
            case GETFIELD -> Kind.GETTER;
            case PUTFIELD -> Kind.SETTER;
            case GETSTATIC -> Kind.STATIC_GETTER;
            default -> Kind.STATIC_SETTER;
        };
    }
}
