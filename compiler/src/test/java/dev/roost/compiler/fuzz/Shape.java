package dev.roost.compiler.fuzz;

/** Something for generated programs to match patterns on. */
public sealed interface Shape {
    record Dot(int x, long y) implements Shape {}

    record Pair(Shape left, Shape right) implements Shape {}

    /** Taking one apart may fail, which gives a {@link MatchException}. */
    record Trap(int code) implements Shape {
        @Override
        public int code() {
            if (code % 2 != 0) {
                throw new Probe.Boom(code, null);
            }
            return code;
        }
    }
}
