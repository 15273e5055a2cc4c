package dev.roost.compiler.fuzz;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The superclass of generated programs. They are in other packages, so its protected members need real access. */
public class Base {
    public static final VarHandle CELL = MethodHandles.arrayElementVarHandle(int[].class);

    public interface Mixin {
        default int mixed() {
            return 6;
        }
    }

    /** Programs can hold one, but the JVM does not let them name it in a cast. */
    record Secret(int value) {}

    protected int guardedField = 2;

    protected Base() {}

    protected Base(int first, double second) {
        guardedField = first + (int) second;
    }

    public static Secret wrap(int value) {
        return new Secret(value);
    }

    public static int unwrap(Secret secret, int addend) {
        return secret.value() + addend;
    }

    protected static int guardedStatic(int value) {
        return value * 5;
    }

    protected int guardedMethod(int value) {
        return value ^ guardedField++;
    }

    protected int inherited(int value) {
        return value + 1000;
    }
}
