package dev.roost.compiler.weave;

import dev.roost.compiler.weave.Body.Catch;
import dev.roost.compiler.weave.Value.Simple;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@code Cancelled} that leaves a {@code finally} from replacing the failure that was passing through.
 *
 * <p>The copy of a {@code finally} that runs after a failure starts by storing it in a fresh variable, and lasts as long
 * as that variable does. If it awaits, it gets one more handler, a guard, which is tried after the handlers within the
 * {@code finally} and before those around it.
 */
final class FinallyGuards {
    /** Where an exception goes: to a step of the original code, or to a guard. */
    sealed interface Handler {
        @Nullable
        ClassDesc type();
    }

    record Original(int step, @Nullable ClassDesc type) implements Handler {}

    /**
     * Combines a {@code Cancelled} with the failure in {@code slot}, and throws the result to the {@code outer} handlers.
     *
     * @param start the first step after the failure was stored
     */
    record Guard(int start, int slot, List<Handler> outer) implements Handler {
        @Override
        public ClassDesc type() {
            return Names.CANCELLED;
        }
    }

    private record Finally(int start, int slot, BitSet steps) {}

    private final Body body;
    private final List<Finally> guarded = new ArrayList<>(); // outermost first

    FinallyGuards(Body body, List<Frame> frames, Set<Integer> awaits) {
        this.body = body;
        BitSet seen = new BitSet();
        for (Catch entry : body.catches()) {
            int handler = entry.handler();
            if (entry.type() == null
                    && !seen.get(handler)
                    && body.get(handler) instanceof StoreInstruction store
                    && frames.get(handler).local(store.slot()) == Simple.TOP) {
                seen.set(handler);
                BitSet steps = extent(frames, handler + 1, store.slot());
                if (awaits.stream().anyMatch(steps::get)) {
                    guarded.add(new Finally(handler + 1, store.slot(), steps));
                }
            }
        }
        guarded.sort(Comparator.comparingInt(region -> -region.steps().cardinality()));
    }

    /** Returns the variables that guards read, if {@code step} throws. */
    BitSet failures(int step) {
        BitSet slots = new BitSet();
        for (Finally region : guarded) {
            if (region.steps().get(step)) {
                slots.set(region.slot());
            }
        }
        return slots;
    }

    /** Returns all the handlers of {@code step} in order if a guard is among them, and otherwise none. */
    List<Handler> handlers(int step) {
        if (failures(step).isEmpty()) {
            return List.of();
        }
        List<Handler> handlers = new ArrayList<>();
        for (Catch entry : body.handlers(step)) {
            handlers.add(new Original(entry.handler(), entry.type()));
        }
        for (Finally region : guarded) {
            if (region.steps().get(step)) {
                int inner = 0;
                while (inner < handlers.size()
                        && handlers.get(inner) instanceof Original original
                        && region.steps().get(original.step())) {
                    inner++;
                }
                List<Handler> outer = List.copyOf(handlers.subList(inner, handlers.size()));
                handlers.add(inner, new Guard(region.start(), region.slot(), outer));
            }
        }
        return List.copyOf(handlers);
    }

    private BitSet extent(List<Frame> frames, int start, int slot) {
        BitSet steps = new BitSet();
        var pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            int step = pending.remove();
            if (steps.get(step)
                    || frames.get(step).local(slot) == Simple.TOP
                    || (body.get(step) instanceof StoreInstruction store && store.slot() == slot)) {
                continue;
            }
            steps.set(step);
            pending.addAll(body.successors(step));
            for (Catch entry : body.handlers(step)) {
                pending.add(entry.handler());
            }
        }
        return steps;
    }
}
