package dev.roost.executor;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a future is polled in: a way to be woken, and the state of its cancellation. Use a context only within {@link
 * Future#poll}; its waker may be kept and used anywhere. Only Roost implements this interface.
 */
public interface Context {
    /** Returns the waker of whoever is polling. It is the same for all of a future's polls. */
    Waker waker();

    /** Tells whether the future is being dropped. Once true it stays true, and its turning true causes a poll. */
    boolean isCancelled();

    /** Throws {@link Cancelled} if the future is being dropped. */
    default void throwIfCancelled() {
        if (isCancelled()) {
            throw new Cancelled();
        }
    }

    /**
     * Spends one unit of this poll's budget. A future that might otherwise loop for long calls this before each step.
     *
     * @return true to go on. False means that others must have a turn: the next poll is already arranged, so return
     *     {@link Poll#pending()}. A cancelled context then polls again too.
     */
    boolean checkpoint();

    /** Returns "pending, cleaning up": the future has not ended, even if this context is cancelled. */
    <T extends @Nullable Object> Poll<T> cleaningUp();

    /** Returns a region that is cancelled when this context is, or on its own. */
    Region child();

    /** Returns a {@link #child()} that also cancels itself once {@code limit} has passed from now. */
    Region child(Duration limit);

    /**
     * Returns a {@link #child()} that calls {@code listener} before each wake that comes from within it or from its own
     * {@link Region#cancel()}. A future with many regions can then poll just those that were woken, and all of them once
     * it finds this context cancelled.
     */
    Region child(Waker listener);

    /** Returns a region that this context's cancellation and time limits do not reach. */
    Region shielded();

    /** Returns the runtime that the future belongs to. */
    Roost runtime();
}
