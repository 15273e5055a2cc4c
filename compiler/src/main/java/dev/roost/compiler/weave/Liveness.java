package dev.roost.compiler.weave;

import dev.roost.compiler.weave.Body.Catch;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.BitSet;

/** Finds the local variables that may still be read, on any path, including those through exception handlers. */
final class Liveness {
    private final BitSet[] before;
    private final BitSet assigned = new BitSet();

    Liveness(Body body) {
        before = new BitSet[body.size()];
        for (int step = 0; step < before.length; step++) {
            before[step] = new BitSet();
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int step = before.length - 1; step >= 0; step--) {
                BitSet live = compute(body, step);
                changed |= !live.equals(before[step]);
                before[step] = live;
            }
        }
    }

    /** Returns a copy of the slots that are live before {@code step}. */
    BitSet before(int step) {
        return (BitSet) before[step].clone();
    }

    /** Tells whether any instruction writes to {@code slot}. */
    boolean isAssigned(int slot) {
        return assigned.get(slot);
    }

    private BitSet compute(Body body, int step) {
        BitSet live = new BitSet();
        for (int next : body.successors(step)) {
            live.or(before[next]);
        }
        switch (body.get(step)) {
            case LoadInstruction load -> live.set(load.slot());
            case StoreInstruction store -> {
                live.clear(store.slot());
                assigned.set(store.slot());
            }
            case IncrementInstruction increment -> {
                live.set(increment.slot());
                assigned.set(increment.slot());
            }
            default -> {}
        }
        for (Catch entry : body.handlers(step)) {
            live.or(before[entry.handler()]);
        }
        return live;
    }
}
