package dev.roost.compiler.weave;

import java.io.Serial;

/** Says why a block cannot be woven, and what to do about it. */
public final class WeaveException extends IllegalStateException {
    @Serial
    private static final long serialVersionUID = 1;

    private final StackTraceElement place;
    private final String problem;

    WeaveException(StackTraceElement place, String problem) {
        super("Cannot weave the async block at " + place + ": " + problem);
        this.place = place;
        this.problem = problem;
    }

    /** Returns where in the source the problem is. */
    public StackTraceElement place() {
        return place;
    }

    /** Returns the cause and the remedy, without the place. */
    public String problem() {
        return problem;
    }
}
