package dev.roost.executor.spi;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Weaves an async block that was not woven at build time. It is found as a service, and called from any thread. */
public interface BlockWeaver {
    /**
     * Returns a new future that runs {@code block}.
     *
     * @param argument the block's argument, if it takes one
     * @throws IllegalStateException if the block cannot be woven, with the remedy
     */
    Object start(Serializable block, @Nullable Object argument);
}
