package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/**
 * A resource whose closing must wait for something. In an async block, {@link #close()} suspends, whether it is written
 * out or implied by try-with-resources.
 */
public interface AsyncCloseable extends AutoCloseable {
    /** Returns the work of closing. {@link #close()} awaits it under a shield. */
    @CheckReturnValue
    Future<@Nullable Void> closing();

    /**
     * Closes this and waits until that is done. Neither cancellation nor an interrupt cuts the wait short. A failure is
     * thrown as it is, checked or not. Implement {@link #closing()} and leave this method alone: blocks do not call it.
     */
    @Override
    default void close() {
        closing().shield().awaitUnchecked();
    }

    /**
     * Releases this without waiting, because the future that produced it has {@linkplain Future#discard nobody to give
     * it to}. Later calls must do nothing. The default does nothing, which suits only a resource that is never a future's
     * value.
     */
    default void discard() {}
}
