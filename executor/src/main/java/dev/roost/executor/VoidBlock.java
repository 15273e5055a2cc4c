package dev.roost.executor;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A {@link Block} that returns nothing. */
@FunctionalInterface
public interface VoidBlock extends Serializable {
    /** The block's code. Do not call this: use {@link #start()}. */
    void run() throws Exception;

    /** Returns a new lazy future that runs the block from the top. */
    @CheckReturnValue
    default Future<@Nullable Void> start() {
        return Unwoven.start(this, null);
    }
}
