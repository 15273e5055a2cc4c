package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/**
 * A base for leaf futures, such as a read or a lock, that keeps the rules common to them: in a cancelled context it
 * throws {@link Cancelled} before it has any effect, it spends the poll's budget, and it refuses a second await.
 *
 * @param <T> the type of the value
 */
public abstract class Operation<T extends @Nullable Object> implements Future<T> {
    private boolean ended;
    private @Nullable Context waiting;

    /** Creates an operation that has not started. */
    protected Operation() {}

    /** Takes effect and returns the value, or arranges a wake and returns pending. A failure must leave nothing behind. */
    protected abstract Poll<T> attempt(Context cx) throws Exception;

    /**
     * Called once, in place of a further {@link #attempt}, if the operation is dropped after it was pending. It stops
     * the waiting, and passes on any turn that it was given.
     *
     * @return the value if the operation has taken effect all the same, or else pending, which ends it as cancelled
     */
    protected Poll<T> abandon() throws Exception {
        return Poll.pending();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public final Poll<T> poll(Context cx) throws Exception {
        Context earlier = waiting;
        if (ended || (earlier != null && earlier != cx)) {
            throw Misuse.secondAwait();
        }
        if (!cx.checkpoint() && (earlier == null || !cx.isCancelled())) { // leaving a queue is never put off
            return Poll.pending();
        }
        ended = true;
        if (cx.isCancelled()) {
            if (earlier != null && abandon() instanceof Poll.Ready<T> ready) {
                return ready;
            }
            throw new Cancelled();
        }
        Poll<T> poll = attempt(cx);
        if (poll instanceof Poll.Ready) {
            return poll;
        }
        ended = false;
        if (earlier == null) {
            waiting = cx;
        }
        return cx.cleaningUp(); // if cancellation came just now, abandon() has yet to run
    }
}
