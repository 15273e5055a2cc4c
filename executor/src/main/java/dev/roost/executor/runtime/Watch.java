package dev.roost.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Context;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/**
 * An operation that only looks on while something ends, and leaves no trace when it is dropped. It is its own waker, so
 * that two of them in one task are told apart.
 *
 * @param <T> the type of the value
 */
public abstract class Watch<T extends @Nullable Object> extends Operation<T> implements Waker {
    private @Nullable Waker waker; // published by the latch
    private @Nullable Latch latch;

    /** Creates a watch that has not started. */
    protected Watch() {}

    /** Returns null if the thing has ended, or else a latch that this watch has been added to. */
    protected abstract @Nullable Latch subscribe(Node cx);

    /** Returns or throws the outcome, now that the thing has ended. */
    protected abstract Poll<T> outcome(Node cx);

    @Override
    protected final Poll<T> attempt(Context cx) {
        if (waker == null) {
            waker = cx.waker();
        }
        latch = subscribe((Node) cx);
        return latch == null ? outcome((Node) cx) : Poll.pending();
    }

    @Override
    protected final Poll<T> abandon() {
        requireNonNull(latch).remove(this);
        return Poll.pending();
    }

    @Override
    public final void wake() {
        requireNonNull(waker).wake();
    }

    @Override
    public final void discard(T value) {} // it is somebody else's
}
