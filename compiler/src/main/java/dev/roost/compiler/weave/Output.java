package dev.roost.compiler.weave;

import dev.roost.compiler.weave.Value.Reference;
import dev.roost.compiler.weave.Value.Simple;
import dev.roost.compiler.weave.Value.Unborn;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.ObjectVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.SimpleVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.UninitializedVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.VerificationTypeInfo;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Maps the labels, variables and frames of a block's original code to those of its woven code. The woven method's slots
 * are: the receiver if it is kept, the machine, the context, the future being awaited, the original variables, and
 * scratch space.
 */
final class Output {
    private static final int ADDED_SLOTS = 3;

    private final CodeBuilder code;
    private final Plan plan;
    private final BitSet deferred;
    private final int machineSlot;
    private final Map<Integer, Label> labels = new HashMap<>();
    private final List<StackMapFrameInfo> stackMap = new ArrayList<>();

    /**
     * Starts a method.
     *
     * @param deferred the {@code new} steps whose objects are null until their constructors are called
     */
    Output(CodeBuilder code, Plan plan, BitSet deferred) {
        this.code = code;
        this.plan = plan;
        this.deferred = deferred;
        machineSlot = plan.keepsReceiver ? 1 : 0;
    }

    int machineSlot() {
        return machineSlot;
    }

    int contextSlot() {
        return machineSlot + 1;
    }

    int futureSlot() {
        return machineSlot + 2;
    }

    int slot(int original) {
        return original < machineSlot ? original : original + ADDED_SLOTS;
    }

    Label label(int step) {
        return labels.computeIfAbsent(step, _ -> code.newLabel());
    }

    Label label(Label original) {
        return label(plan.body.step(original));
    }

    /** Moves {@code operands}, which are the top of the stack, to scratch space, and returns the slot of each. */
    int[] stash(List<Value> operands) {
        int[] slots = new int[operands.size()];
        int next = plan.body.code().maxLocals() + ADDED_SLOTS;
        for (int i = operands.size() - 1; i >= 0; i--) {
            slots[i] = next;
            code.storeLocal(operands.get(i).kind(), next);
            next += operands.get(i).kind().slotSize();
        }
        return slots;
    }

    /** Places a jump target at which the original code's types are {@code frame}. */
    void bind(Label label, Frame frame) {
        bind(label, frame, Simple.TOP);
    }

    /** Places a jump target within an await, where the future's slot is in use. */
    void bindAwaiting(Label label, Frame frame) {
        bind(label, frame, new Reference(Names.FUTURE));
    }

    /** Places a jump target at which no variable of the original code is set yet. */
    void bindEntry(Label label) {
        bind(label, new Frame(plan.layout.start().frame().locals().subList(0, machineSlot), List.of()));
    }

    void finish() {
        if (!stackMap.isEmpty()) {
            code.with(StackMapTableAttribute.of(stackMap));
        }
    }

    private void bind(Label label, Frame frame, Value future) {
        List<Value> locals = new ArrayList<>(frame.locals());
        locals.addAll(machineSlot, List.of(new Reference(plan.machine), new Reference(Names.CONTEXT), future));
        // A frame may not be longer than the slots that the code uses, and unset ones at its end could make it so.
        while (locals.getLast() == Simple.TOP) {
            locals.removeLast();
        }
        code.labelBinding(label);
        stackMap.add(StackMapFrameInfo.of(label, types(locals), types(frame.stack())));
    }

    private List<VerificationTypeInfo> types(List<Value> slots) {
        List<VerificationTypeInfo> types = new ArrayList<>();
        for (int slot = 0;
                slot < slots.size();
                slot += Math.max(1, slots.get(slot).kind().slotSize())) {
            types.add(
                    switch (slots.get(slot)) {
                        case Reference(ClassDesc type) -> ObjectVerificationTypeInfo.of(type);
                        case Unborn(int step) when deferred.get(step) -> SimpleVerificationTypeInfo.NULL;
                        case Unborn(int step) -> UninitializedVerificationTypeInfo.of(label(step));
                        case Simple simple ->
                            switch (simple) {
                                case TOP -> SimpleVerificationTypeInfo.TOP;
                                case INT -> SimpleVerificationTypeInfo.INTEGER;
                                case FLOAT -> SimpleVerificationTypeInfo.FLOAT;
                                case LONG -> SimpleVerificationTypeInfo.LONG;
                                case DOUBLE -> SimpleVerificationTypeInfo.DOUBLE;
                                case NULL -> SimpleVerificationTypeInfo.NULL;
                            };
                    });
        }
        return types;
    }
}
