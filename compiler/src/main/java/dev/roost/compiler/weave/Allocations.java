package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.roost.compiler.weave.Plan.Await;
import dev.roost.compiler.weave.Value.Unborn;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.util.BitSet;
import java.util.List;

/**
 * Makes {@code new Foo(x.await())} work. An object whose constructor has not run cannot be stored in a field, so null
 * holds its place, and it is allocated once the arguments are ready.
 */
final class Allocations {
    private final Plan plan;
    private final Access access;
    private final BitSet deferred = new BitSet();

    Allocations(Plan plan, Access access) {
        this.plan = plan;
        this.access = access;
        for (Await await : plan.awaits.values()) {
            await.point().frame().locals().forEach(this::defer);
            await.point().frame().stack().forEach(this::defer);
        }
        for (int step = 0; step < plan.body.size(); step++) {
            if (plan.body.get(step) instanceof InvokeInstruction call && isConstructor(call) && access.isDenied(call)) {
                defer(receiver(step, call));
            }
        }
    }

    /** Returns the {@code new} steps that are put off. */
    BitSet deferred() {
        return deferred;
    }

    /** Writes what stands in for {@code step}, or returns false if it is to stay as it is. */
    boolean replace(CodeBuilder code, Output output, int step) {
        if (deferred.get(step) && plan.body.get(step) instanceof NewObjectInstruction allocation) {
            // The unused object, which the JIT removes, has the class initialised before the arguments are evaluated.
            code.with(allocation).pop().aconst_null();
            return true;
        }
        if (plan.body.get(step) instanceof InvokeInstruction call
                && isConstructor(call)
                && receiver(step, call) instanceof Unborn unborn
                && deferred.get(unborn.step())) {
            construct(code, output, call, plan.frames.get(step), unborn);
            return true;
        }
        return false;
    }

    private void construct(CodeBuilder code, Output output, InvokeInstruction call, Frame frame, Unborn unborn) {
        List<Value> stack = frame.operands();
        List<Value> operands = stack.subList(stack.indexOf(unborn), stack.size());
        int[] slots = output.stash(operands);
        int receiver = operands.size() - 1 - call.typeSymbol().parameterCount();
        boolean denied = access.isDenied(call);
        if (!denied) {
            code.new_(call.owner()).dup();
        }
        for (int i = receiver + 1; i < operands.size(); i++) {
            code.loadLocal(operands.get(i).kind(), slots[i]);
        }
        if (denied) {
            access.bridge(code, call);
        } else {
            code.with(call);
        }
        code.astore(slots[receiver]);
        for (int i = 0; i < receiver; i++) {
            code.loadLocal(operands.get(i).kind(), slots[operands.get(i).equals(unborn) ? receiver : i]);
        }
        for (int slot = 0; slot < frame.locals().size(); slot++) {
            if (frame.local(slot).equals(unborn)) {
                code.aload(slots[receiver]).astore(output.slot(slot));
            }
        }
    }

    private void defer(Value value) {
        if (value instanceof Unborn(int step)) {
            deferred.set(step);
        }
    }

    private Value receiver(int step, InvokeInstruction call) {
        return plan.frames.get(step).peek(Frames.argumentSlots(call.typeSymbol()));
    }

    private static boolean isConstructor(InvokeInstruction call) {
        return call.name().equalsString(INIT_NAME);
    }
}
