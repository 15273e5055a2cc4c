package dev.roost.compiler.fuzz;

import java.util.List;

/** A class {@code Main} with a {@code static Future<?> start(Probe)}, and the rules that went into it. */
record Program(long seed, String text, List<Grammar.Rule> rules) {
    String packageName() {
        return "p" + seed;
    }

    String source() {
        return "package " + packageName() + ";\n" + text;
    }
}
