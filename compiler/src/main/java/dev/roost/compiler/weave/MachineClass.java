package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PROTECTED;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SUPER;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;
import static java.util.Objects.requireNonNullElse;

import dev.roost.compiler.weave.Layout.Field;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.SourceFileAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.StringJoiner;

/** Writes the class of a block's machine: its fields, and a {@code poll} that calls the block's woven code. */
final class MachineClass {
    /** The static method by which a machine or a factory is made. */
    static final String CREATE = "create";

    private MachineClass() {}

    /** Gives a generated class what all have. It is synthetic, so coverage tools leave it out. */
    static void begin(ClassBuilder type, Host host) {
        type.withVersion(host.model().majorVersion(), host.model().minorVersion())
                .withFlags(ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC);
        host.sourceFile().ifPresent(file -> type.with(SourceFileAttribute.of(file)));
    }

    /** Writes all of the machine but the block's code, which must have been written already. */
    static void write(ClassBuilder type, Plan plan, Host host) {
        ClassDesc base = plan.opensScope ? Names.SCOPED_MACHINE : Names.MACHINE;
        begin(type, host);
        type.withSuperclass(base);
        for (Field field : plan.layout.fields()) {
            type.withField(field.name(), field.type(), 0);
        }
        type.withMethodBody(
                INIT_NAME,
                MTD_void,
                ACC_PRIVATE,
                code -> code.aload(0).invokespecial(base, INIT_NAME, MTD_void).return_());
        type.withMethodBody(CREATE, plan.site.createType(), ACC_STATIC, code -> create(code, plan));
        type.withMethodBody(
                plan.opensScope ? "resume" : "poll",
                MethodTypeDesc.of(Names.POLL, Names.CONTEXT),
                ACC_PUBLIC,
                code -> poll(code, plan, host));
        type.withMethodBody(
                "sourceMap",
                MethodTypeDesc.of(CD_String),
                ACC_PROTECTED,
                code -> code.loadConstant(sourceMap(plan)).areturn());
        plan.setters.declare(type);
    }

    private static void create(CodeBuilder code, Plan plan) {
        code.new_(plan.machine).dup().invokespecial(plan.machine, INIT_NAME, MTD_void);
        List<ClassDesc> parameters = plan.body.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            ClassDesc type = parameters.get(i);
            Field field = plan.layout.start().fields().get(code.parameterSlot(i));
            if (field != null) {
                code.dup();
                if (i < plan.site.captures().parameterCount()) {
                    code.loadLocal(TypeKind.from(type), code.parameterSlot(i));
                } else {
                    ClassDesc argument = plan.site.signature().parameterType(0);
                    Conversions.convert(code.aload(code.parameterSlot(i)), CD_Object, argument);
                    Conversions.convert(code, argument, type);
                }
                code.putfield(plan.machine, field.name(), field.type());
            }
        }
        code.areturn();
    }

    private static void poll(CodeBuilder code, Plan plan, Host host) {
        if (plan.keepsReceiver) {
            Field receiver = plan.layout.start().fields().firstEntry().getValue();
            code.aload(0).getfield(plan.machine, receiver.name(), receiver.type());
            code.aload(0).aload(1).invokevirtual(plan.home, plan.methodName(), plan.methodType());
        } else {
            boolean inInterface = host.isInterface() && plan.home.equals(host.type());
            code.aload(0).aload(1).invokestatic(plan.home, plan.methodName(), plan.methodType(), inInterface);
        }
        code.areturn();
    }

    private static String sourceMap(Plan plan) {
        Origin origin = plan.site.origin();
        StringJoiner map = new StringJoiner("/")
                .add(Names.binary(origin.type()))
                .add(origin.method())
                .add(requireNonNullElse(origin.file(), ""))
                .add(Integer.toString(plan.site.line()));
        for (int step : plan.awaits.keySet()) {
            map.add(Integer.toString(plan.body.line(step)));
        }
        return map.toString();
    }
}
