package dev.roost.compiler.weave;

import dev.roost.compiler.weave.Value.Simple;
import java.util.ArrayList;
import java.util.List;

/** The types before an instruction. Both lists have an entry for each slot, so a long is followed by {@code TOP}. */
record Frame(List<Value> locals, List<Value> stack) {
    Value local(int slot) {
        return slot < locals.size() ? locals.get(slot) : Simple.TOP;
    }

    Frame withLocal(int slot, Value value) {
        List<Value> changed = new ArrayList<>(locals);
        int size = value.kind().slotSize();
        while (changed.size() < slot + size) {
            changed.add(Simple.TOP);
        }
        if (slot > 0 && changed.get(slot - 1).kind().slotSize() == 2) {
            changed.set(slot - 1, Simple.TOP);
        }
        changed.set(slot, value);
        if (size == 2) {
            changed.set(slot + 1, Simple.TOP);
        }
        return new Frame(changed, stack);
    }

    Frame pop(int slots) {
        return new Frame(locals, stack.subList(0, stack.size() - slots));
    }

    Frame push(Value value) {
        List<Value> grown = new ArrayList<>(stack);
        append(grown, value);
        return new Frame(locals, grown);
    }

    /** Returns the stack slot that has {@code above} slots on top of it. */
    Value peek(int above) {
        return stack.get(stack.size() - 1 - above);
    }

    /** Returns the stack from the bottom, with one entry for each value. */
    List<Value> operands() {
        List<Value> operands = new ArrayList<>(stack);
        operands.removeAll(List.of(Simple.TOP));
        return operands;
    }

    /** Adds {@code value} to a list that has an entry for each slot. */
    static void append(List<Value> slots, Value value) {
        slots.add(value);
        if (value.kind().slotSize() == 2) {
            slots.add(Simple.TOP);
        }
    }
}
