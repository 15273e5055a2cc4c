package dev.roost.executor;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An async block that returns a value. Any lambda with this type is compiled to a state machine, in which {@link
 * Future#await()} suspends. Take a block as a parameter and {@link #start()} it, as often as needed.
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface Block<T extends @Nullable Object> extends Serializable {
    /** The block's code. Do not call this: use {@link #start()}. */
    T run() throws Exception;

    /** Returns a new lazy future that runs the block from the top. */
    @CheckReturnValue
    default Future<T> start() {
        return Unwoven.start(this, null);
    }
}
