package dev.roost.executor;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Block} that takes an argument and returns nothing.
 *
 * @param <A> the type of the argument
 */
@FunctionalInterface
public interface BlockConsumer<A extends @Nullable Object> extends Serializable {
    /** The block's code. Do not call this: use {@link #start}. */
    void run(A argument) throws Exception;

    /** Returns a new lazy future that runs the block from the top. */
    @CheckReturnValue
    default Future<@Nullable Void> start(A argument) {
        return Unwoven.start(this, argument);
    }
}
