package dev.roost.compiler.weave;

import static java.lang.classfile.ClassFile.ACC_FINAL;

import dev.roost.compiler.weave.Layout.Field;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Methods of a machine that each set several fields and return the machine. Passing a value takes a third of the bytes
 * of storing it, and the JIT decides what to inline and compile by counting bytes.
 */
final class Setters {
    private static final int MAX_FIELDS = 100; // a method has at most 255 slots for its parameters

    private final ClassDesc machine;
    private final List<List<Field>> setters = new ArrayList<>();

    Setters(ClassDesc machine) {
        this.machine = machine;
    }

    /** Sets {@code fields} of the machine on the stack to what {@code push} pushes for each, and leaves it there. */
    void call(CodeBuilder code, List<Field> fields, Consumer<Field> push) {
        for (int from = 0; from < fields.size(); from += MAX_FIELDS) {
            List<Field> some = fields.subList(from, Math.min(from + MAX_FIELDS, fields.size()));
            if (!setters.contains(some)) {
                setters.add(some);
            }
            some.forEach(push);
            code.invokevirtual(machine, name(some), type(some));
        }
    }

    /** Declares the setters that have been called. */
    void declare(ClassBuilder type) {
        for (List<Field> fields : setters) {
            type.withMethodBody(name(fields), type(fields), ACC_FINAL, code -> {
                for (int i = 0; i < fields.size(); i++) {
                    Field field = fields.get(i);
                    code.aload(0)
                            .loadLocal(TypeKind.from(field.type()), code.parameterSlot(i))
                            .putfield(machine, field.name(), field.type());
                }
                code.aload(0).areturn();
            });
        }
    }

    private String name(List<Field> fields) {
        return "set" + setters.indexOf(fields);
    }

    private MethodTypeDesc type(List<Field> fields) {
        return MethodTypeDesc.of(machine, fields.stream().map(Field::type).toList());
    }
}
