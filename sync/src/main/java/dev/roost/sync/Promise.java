package dev.roost.sync;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Cancelled;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A result that is given once and that any number of tasks and threads can wait for. It turns a callback into a future.
 *
 * @param <T> the type of the value
 */
public final class Promise<T extends @Nullable Object> {
    final Signal<T> signal = new Signal<>();

    /** Creates a promise with no result yet. */
    public Promise() {}

    /** Gives the promise its value. Returns false, and changes nothing, if it has a result already. */
    public boolean complete(T value) {
        return signal.set(Poll.ready(value), null);
    }

    /**
     * Like {@link #complete}, with a failure for every awaiter to throw. The awaiters are not the ones who were
     * cancelled, so they get a {@link Cancelled} as the cause of a {@link CancellationException}.
     */
    public boolean fail(Throwable failure) {
        Throwable thrown = requireNonNull(failure, "failure") instanceof Cancelled
                ? new CancellationException("The work behind this promise was cancelled").initCause(failure)
                : failure;
        return signal.set(Poll.pending(), thrown);
    }

    /** Tells whether the promise has its result. */
    public boolean isDone() {
        return signal.isSet();
    }

    /** Returns a new future of the result. Dropping it affects neither the promise nor other awaiters. */
    @CheckReturnValue
    public Future<T> result() {
        return signal.new Wait();
    }
}
