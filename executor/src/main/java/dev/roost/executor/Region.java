package dev.roost.executor;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Where one future runs, and can be cancelled apart from its neighbours. Timeouts, shields and races are made of these.
 * Poll a region from within a poll of the context that made it, until its future ends.
 */
public interface Region {
    /**
     * Returns a region outside any task, for a future that successive owners drive, such as the producer of a stream.
     * Only {@link #cancel()} cancels it. It takes its runtime and task-locals from the caller, and closes any scope
     * that its future leaves open. Having no parent, it does not count as cleaning up in any context.
     *
     * @param waker woken, from any thread, when the region wants another poll
     */
    static Region detached(Waker waker) {
        return Engines.INSTANCE.detached(requireNonNull(waker, "waker"));
    }

    /**
     * Polls the region's future. Pending always means that it has not ended, and counts as {@linkplain
     * Context#cleaningUp() cleaning up} in the context that made the region.
     *
     * @throws Cancelled if the future was dropped and has ended with no value and no real failure
     * @throws Exception the future's failure
     */
    <T extends @Nullable Object> Poll<T> poll(Future<T> future) throws Exception;

    /** Cancels the region and the scopes opened in it, for good, and asks for a poll. Safe from any thread. */
    void cancel();

    /** Tells whether this region itself was cancelled, by {@link #cancel()} or its time limit, not from above. */
    boolean wasCancelled();
}
