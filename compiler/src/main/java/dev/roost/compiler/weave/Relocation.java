package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PROTECTED;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_MethodHandle;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassBuilder;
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
import java.util.LinkedHashMap;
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

    private static final int MACHINE_SLOT = 0;

    private final ClassDesc host;
    private final ClassDesc machine;
    private final Hierarchy hierarchy;
    private final Function<String, Optional<byte[]>> classFiles;
    private final Map<ClassDesc, Optional<ClassModel>> models = new HashMap<>();
    private final Map<ClassDesc, String> hatches = new LinkedHashMap<>();

    Relocation(ClassDesc host, ClassDesc machine, Hierarchy hierarchy, Function<String, Optional<byte[]>> classFiles) {
        this.host = host;
        this.machine = machine;
        this.hierarchy = hierarchy;
        this.classFiles = classFiles;
    }

    @Override
    public boolean isDenied(Instruction instruction) {
        return member(instruction).filter(this::isRestricted).isPresent();
    }

    @Override
    public void bridge(CodeBuilder code, Instruction instruction) {
        DirectMethodHandleDesc member = member(instruction).orElseThrow();
        if (instruction instanceof InvokeDynamicInstruction call) {
            List<ConstantDesc> arguments = new ArrayList<>(call.bootstrapArgs());
            arguments.remove(1);
            arguments.addAll(0, List.of(host, describe(member), call.bootstrapMethod()));
            code.invokedynamic(DynamicCallSiteDesc.of(
                    LAMBDA, call.name().stringValue(), call.typeSymbol(), arguments.toArray(ConstantDesc[]::new)));
            return;
        }
        ClassDesc result = member.invocationType().returnType();
        if (hierarchy.isAccessible(result, host)) {
            link(code, member, result);
            return;
        }
        // No cast and no call site may name this class, but a field may. So the value gets its type by passing through
        // one.
        String field = hatches.computeIfAbsent(result, _ -> "hatch" + hatches.size());
        link(code, member, CD_Object);
        code.aload(MACHINE_SLOT).swap();
        link(code, MethodHandleDesc.ofField(Kind.SETTER, machine, field, result), CD_void);
        code.aload(MACHINE_SLOT).getfield(machine, field, result);
        code.aload(MACHINE_SLOT).aconst_null().putfield(machine, field, result);
    }

    /** Declares the fields of the machine that the code written so far uses. */
    void declareFields(ClassBuilder type) {
        hatches.forEach((fieldType, name) -> type.withField(name, fieldType, ACC_SYNTHETIC));
    }

    /** The parameters are erased, because linking checks access to every class that the call site's type names. */
    private void link(CodeBuilder code, DirectMethodHandleDesc member, ClassDesc result) {
        List<ClassDesc> erased = member.invocationType().parameterList().stream()
                .map(parameter -> parameter.isPrimitive() ? parameter : CD_Object)
                .toList();
        code.invokedynamic(
                DynamicCallSiteDesc.of(MEMBER, "member", MethodTypeDesc.of(result, erased), host, describe(member)));
    }

    private static String describe(DirectMethodHandleDesc member) {
        return String.join(
                " ",
                member.kind().name(),
                member.owner().descriptorString(),
                member.methodName(),
                member.lookupDescriptor());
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
