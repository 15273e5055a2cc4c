package dev.roost.io;

import dev.roost.executor.Context;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking socket call, repeated at each event until it no longer would block.
 *
 * @param <T> the type of the value
 */
abstract class SocketOperation<T extends @Nullable Object> extends Operation<T> {
    private final Readiness readiness;
    private @Nullable Waker joined;

    SocketOperation(Readiness readiness) {
        this.readiness = readiness;
    }

    /** Makes the call. Pending means that it would block, or that it has called {@link #retrySoon}. */
    abstract Poll<T> call(Context cx) throws IOException;

    /** Tells whether the call can end though the socket is not ready, as when it has no bytes to move. */
    boolean needsNoEvent() {
        return false;
    }

    /** Tells whether the call, which has just ended with a value, also found that the next one would block. */
    boolean drained() {
        return false;
    }

    /** Gives up what the operation has opened, when it ends with no value. */
    void undo() {}

    /** Returns pending from a call that did not find it would block, and asks for another poll. */
    final Poll<T> retrySoon(Context cx) {
        readiness.restore();
        cx.waker().wake();
        return Poll.pending();
    }

    @Override
    protected final Poll<T> attempt(Context cx) throws IOException {
        Waker waker = joined;
        if (waker == null) {
            waker = cx.waker();
            readiness.join(waker);
            joined = waker;
        }
        if (!readiness.take() && !needsNoEvent()) {
            return Poll.pending();
        }
        Poll<T> poll;
        try {
            poll = call(cx);
        } catch (Throwable failure) {
            readiness.restore(); // a failure such as running out of descriptors is followed by no new event
            abandon();
            throw failure;
        }
        if (poll instanceof Poll.Ready) {
            if (!drained()) {
                readiness.restore();
            }
            readiness.leave(waker);
        }
        return poll;
    }

    @Override
    protected final Poll<T> abandon() {
        if (joined != null) {
            readiness.leave(joined);
        }
        undo();
        return Poll.pending();
    }
}
