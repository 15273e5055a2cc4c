package dev.roost.compiler.weave;

import java.util.List;
import java.util.SequencedMap;

/**
 * The result of weaving one class.
 *
 * @param classFiles what to write or define, by binary name. It is empty if there was nothing to weave.
 * @param tooLarge the blocks whose woven code the JIT will not compile
 */
public record Woven(SequencedMap<String, byte[]> classFiles, List<LargeBlock> tooLarge) {
    /** The size in bytes above which HotSpot leaves a method to the interpreter. */
    public static final int JIT_LIMIT = 8000;

    /** A block whose woven code takes {@code bytes}, which is over the {@link #JIT_LIMIT}. */
    public record LargeBlock(StackTraceElement place, int bytes) {
        /** Returns the problem and the remedy, without the place. */
        public String problem() {
            return "This async block compiles to " + bytes + " bytes, and the JIT leaves any method over " + JIT_LIMIT
                    + " to the interpreter. Move a part of it to a block of its own, and await that.";
        }
    }
}
