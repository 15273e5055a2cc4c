package dev.roost.compiler.weave;

import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;

/** The verifier's type for what a local variable or a stack slot holds. */
sealed interface Value {
    enum Simple implements Value {
        /** Nothing usable: an unset variable, or the second half of a long or double. */
        TOP,
        INT,
        FLOAT,
        LONG,
        DOUBLE,
        NULL
    }

    record Reference(ClassDesc type) implements Value {}

    /** The result of the {@code new} instruction at {@code step}, before its constructor has run. */
    record Unborn(int step) implements Value {}

    static Value of(ClassDesc type) {
        return type.isPrimitive() ? of(TypeKind.from(type)) : new Reference(type);
    }

    static Value of(TypeKind primitive) {
        return switch (primitive) {
            case BOOLEAN, BYTE, CHAR, SHORT, INT -> Simple.INT;
            case FLOAT -> Simple.FLOAT;
            case LONG -> Simple.LONG;
            case DOUBLE -> Simple.DOUBLE;
            case REFERENCE, VOID -> throw new IllegalArgumentException("Not a primitive: " + primitive);
        };
    }

    default TypeKind kind() {
        if (!(this instanceof Simple simple)) {
            return TypeKind.REFERENCE;
        }
        return switch (simple) {
            case TOP -> TypeKind.VOID;
            case INT -> TypeKind.INT;
            case FLOAT -> TypeKind.FLOAT;
            case LONG -> TypeKind.LONG;
            case DOUBLE -> TypeKind.DOUBLE;
            case NULL -> TypeKind.REFERENCE;
        };
    }

    /** Returns the type that a field for this value has, or {@code void} for a placeholder that needs no field. */
    default ClassDesc fieldType() {
        if (this instanceof Reference(ClassDesc type)) {
            return type;
        }
        return (kind() == TypeKind.REFERENCE ? TypeKind.VOID : kind()).upperBound();
    }
}
