package dev.roost.sync;

import dev.roost.executor.Context;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/**
 * An operation that is its own node in a {@link Line}. It takes effect only in its own poll: others merely call it. So
 * one that is called and then dropped has taken nothing. The guard of the line protects the fields.
 *
 * @param <T> the type of the value
 */
abstract class Waiter<T extends @Nullable Object> extends Operation<T> {
    /** Set exactly while this is in a line. */
    @Nullable
    Waker waker;

    @Nullable
    Waiter<?> ahead;

    @Nullable
    Waiter<?> behind;

    /** Takes effect if it can. If not, it waits in line to be woken through {@code wake}, unless that is null. */
    abstract Poll<T> tryComplete(@Nullable Waker wake) throws Exception;

    /** Leaves the line, if it is in it, and passes on its turn. Returns the value if it took effect all the same. */
    abstract Poll<T> withdraw();

    @Override
    protected final Poll<T> attempt(Context cx) throws Exception {
        return tryComplete(cx.waker());
    }

    @Override
    protected final Poll<T> abandon() {
        return withdraw();
    }
}
