package dev.roost.compiler.weave;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Instruction;

/** How a block's woven code reaches the members that it uses. */
interface Access {
    /** For code that stays in its host, and so needs no help. */
    Access DIRECT = new Access() {
        @Override
        public boolean isDenied(Instruction instruction) {
            return false;
        }

        @Override
        public void bridge(CodeBuilder code, Instruction instruction) {
            code.with(instruction);
        }
    };

    /** Tells whether the JVM would refuse {@code instruction} in the woven code. */
    boolean isDenied(Instruction instruction);

    /** Writes a stand-in for a denied instruction. That for a constructor call takes no receiver, and returns the object. */
    void bridge(CodeBuilder code, Instruction instruction);
}
