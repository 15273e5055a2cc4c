package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.CD_Throwable;

import dev.roost.compiler.weave.Body.Catch;
import dev.roost.compiler.weave.Value.Reference;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Recognises the failure path of try-with-resources. With the body's failure in variable {@code t}, both compilers call
 * {@code close()} and then {@code throw t}, under a handler that suppresses a second failure {@code s}:
 *
 * <pre>
 * javac:  s = caught; t.addSuppressed(s); throw t;
 * ecj:    s = caught; if (t == null) t = s; else if (t != s) t.addSuppressed(s); ...
 * </pre>
 */
final class Suppressions {
    private static final int JAVAC_CALL = 3; // steps from the start of the handler to its addSuppressed
    private static final int ECJ_CALL = 11;
    private static final int CLOSE_CALL = 4; // steps from the start of the body's handler to its close()

    private final Body body;
    private final Map<Integer, Integer> failureByHandler = new HashMap<>();
    private final Map<Integer, Integer> failureByCall = new HashMap<>();

    Suppressions(Body body, List<Frame> frames) {
        this.body = body;
        for (Catch entry : body.catches()) {
            int handler = entry.handler();
            int call = handler + (entry.type() == null ? ECJ_CALL : JAVAC_CALL);
            if (entry.catchesAll()
                    && call + 2 < body.size()
                    && body.get(handler) instanceof StoreInstruction caught
                    && body.get(handler + 1) instanceof LoadInstruction failure
                    && frames.get(handler).local(failure.slot()).equals(new Reference(CD_Throwable))
                    && suppresses(call, failure.slot(), caught.slot())
                    && (entry.type() == null
                            ? body.get(handler + 2).opcode() == Opcode.IFNONNULL
                            : rethrows(call + 1, failure.slot()))) {
                failureByHandler.put(handler, failure.slot());
                failureByCall.put(call, failure.slot());
            }
        }
    }

    /** Returns the variable that holds the body's failure, if {@code step} is the {@code addSuppressed} for it. */
    OptionalInt suppressedOn(int step) {
        Integer slot = failureByCall.get(step);
        return slot == null ? OptionalInt.empty() : OptionalInt.of(slot);
    }

    /** Returns the variable that holds the body's failure, if the {@code close()} at {@code step} follows one. */
    OptionalInt closedAfter(int step) {
        List<Catch> handlers = body.handlers(step);
        Integer slot = handlers.isEmpty()
                ? null
                : failureByHandler.get(handlers.getFirst().handler());
        return slot != null && rethrows(step + 1, slot) ? OptionalInt.of(slot) : OptionalInt.empty();
    }

    /** Tells whether what {@code step} returns goes straight into a resource variable of a try header. */
    boolean makesResource(int step) {
        int next = Body.isGoto(body.get(step + 1)) ? body.successors(step + 1).getFirst() : step + 1;
        if (!(body.get(next) instanceof StoreInstruction resource)) {
            return false;
        }
        for (Catch entry : body.catches()) {
            // The handler stores the failure, and closes the resource unless it is null.
            int close = entry.handler() + CLOSE_CALL;
            if (entry.start() == next + 1
                    && close < body.size()
                    && loads(close - 1, resource.slot())
                    && closedAfter(close).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private boolean suppresses(int step, int failure, int caught) {
        return body.get(step) instanceof InvokeInstruction call
                && call.name().equalsString("addSuppressed")
                && call.owner().matches(CD_Throwable)
                && loads(step - 2, failure)
                && loads(step - 1, caught);
    }

    private boolean rethrows(int step, int slot) {
        int next = Body.isGoto(body.get(step)) ? body.successors(step).getFirst() : step;
        return loads(next, slot) && body.get(next + 1).opcode() == Opcode.ATHROW;
    }

    private boolean loads(int step, int slot) {
        return body.get(step) instanceof LoadInstruction load
                && load.typeKind() == TypeKind.REFERENCE
                && load.slot() == slot;
    }
}
