package dev.roost.executor;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Block} that takes an argument.
 *
 * @param <A> the type of the argument
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface BlockFunction<A extends @Nullable Object, T extends @Nullable Object> extends Serializable {
    /** The block's code. Do not call this: use {@link #start}. */
    T run(A argument) throws Exception;

    /** Returns a new lazy future that runs the block from the top. */
    @CheckReturnValue
    default Future<T> start(A argument) {
        return Unwoven.start(this, argument);
    }
}
