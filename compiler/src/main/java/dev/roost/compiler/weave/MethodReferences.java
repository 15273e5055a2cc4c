package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Boolean;
import static java.lang.constant.ConstantDescs.CD_Byte;
import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_Short;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_byte;
import static java.lang.constant.ConstantDescs.CD_char;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_short;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.util.Objects.requireNonNull;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Spells out a method reference as the lambda that it stands for, so that {@code future::await} is woven like any block. */
final class MethodReferences {
    private static final Map<ClassDesc, ClassDesc> BOXES = Map.of(
            CD_boolean,
            CD_Boolean,
            CD_byte,
            CD_Byte,
            CD_char,
            CD_Character,
            CD_short,
            CD_Short,
            CD_int,
            CD_Integer,
            CD_long,
            CD_Long,
            CD_float,
            CD_Float,
            CD_double,
            CD_Double);

    private MethodReferences() {}

    static Body asLambda(BlockSite site, String name) {
        List<ClassDesc> parameters = new ArrayList<>(site.captures().parameterList());
        parameters.addAll(site.signature().parameterList());
        MethodTypeDesc type = MethodTypeDesc.of(site.signature().returnType(), parameters);
        byte[] scratch = Weaver.CLASS_FILES.build(
                site.origin().type(),
                host -> host.withMethodBody(name, type, ACC_STATIC, code -> write(code, site, type)));
        return new Body(Weaver.CLASS_FILES.parse(scratch).methods().getFirst());
    }

    private static void write(CodeBuilder code, BlockSite site, MethodTypeDesc type) {
        DirectMethodHandleDesc target = site.implementation();
        if (site.line() >= 0) {
            code.lineNumber(site.line());
        }
        if (target.kind() == Kind.CONSTRUCTOR) {
            code.new_(target.owner()).dup();
        }
        for (int i = 0; i < type.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(type.parameterType(i)), code.parameterSlot(i));
            if (i >= site.captures().parameterCount()) {
                convert(code, type.parameterType(i), target.invocationType().parameterType(i));
            }
        }
        Opcode opcode = switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case VIRTUAL -> Opcode.INVOKEVIRTUAL;
            case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
            default -> Opcode.INVOKESPECIAL;
        };
        MethodTypeDesc descriptor = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
        code.invoke(opcode, target.owner(), target.methodName(), descriptor, target.isOwnerInterface());
        if (!type.returnType().equals(CD_void)) {
            convert(code, target.invocationType().returnType(), type.returnType());
        }
        code.return_(TypeKind.from(type.returnType()));
    }

    /** Converts between two types, of which at least one is a reference type. */
    private static void convert(CodeBuilder code, ClassDesc from, ClassDesc to) {
        if (from.isPrimitive()) {
            ClassDesc box = requireNonNull(BOXES.get(from));
            code.invokestatic(box, "valueOf", MethodTypeDesc.of(box, from));
        } else if (to.isPrimitive()) {
            ClassDesc unboxed = BOXES.keySet().stream()
                    .filter(primitive -> from.equals(BOXES.get(primitive)))
                    .findFirst()
                    .orElse(to);
            ClassDesc box = requireNonNull(BOXES.get(unboxed));
            code.checkcast(box).invokevirtual(box, unboxed.displayName() + "Value", MethodTypeDesc.of(unboxed));
            code.conversion(
                    TypeKind.from(unboxed).asLoadable(), TypeKind.from(to).asLoadable());
        } else if (!to.equals(from) && !to.equals(CD_Object)) {
            code.checkcast(to);
        }
    }
}
