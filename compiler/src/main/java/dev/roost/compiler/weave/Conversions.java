package dev.roost.compiler.weave;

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
import static java.util.Objects.requireNonNull;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Map;

/** The casts, boxing and widening that the JVM puts between a functional interface and the method that implements it. */
final class Conversions {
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

    private Conversions() {}

    /** Converts the top of the stack. At least one of the types is a reference type. */
    static void convert(CodeBuilder code, ClassDesc from, ClassDesc to) {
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
