package dev.roost.executor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lazy work that ends with a value, a failure or {@link Cancelled}.
 *
 * <p>A future does nothing until it is polled. It has one owner, who awaits it once. From its first poll it is driven
 * to an end. An owner that no longer wants it <em>drops</em> it, which means polling it in a cancelled context until it
 * ends. That happens when its scope closes, it loses a race, it times out, or its awaiter is cancelled.
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface Future<T extends @Nullable Object> {
    /**
     * Makes what progress it can without blocking. Before returning {@link Poll#pending()} it must see to it that
     * {@link Context#waker()} is woken when there is more to do. Every poll of one future has the same context, and
     * none follows its end.
     *
     * <p>In a cancelled context plain {@code pending()} counts as the end, so a future with nothing to undo needs no
     * code for cancellation. One that has something to finish returns {@link Context#cleaningUp()}. A future that
     * drives several others at once gives each a {@link Region} of its own.
     *
     * @throws Exception the future's failure
     */
    Poll<T> poll(Context cx) throws Exception;

    /**
     * Drives this future to its end. In an async block that suspends the block, and on an ordinary or virtual thread it
     * blocks the thread. If the awaiter is cancelled, this future is dropped and waited for. Implement {@link #poll} and
     * leave this method alone: blocks do not call it.
     *
     * @throws InterruptedException if the thread was interrupted, once this future has been dropped and has ended. If
     *     it had a value anyway, that is returned, with the interrupt flag set again.
     * @throws IllegalStateException in code that a task runs outside an async block, which cannot suspend
     * @throws Exception the future's own failure, never a wrapper
     */
    default T await() throws Exception {
        return Engines.INSTANCE.await(this, false);
    }

    /** Does what {@link #await()} does and throws what it throws, checked or not, without declaring it. */
    default T awaitUnchecked() {
        try {
            return await();
        } catch (Exception e) {
            throw Failures.rethrow(e);
        }
    }

    /**
     * Returns a future that drops this one once {@code limit} has passed since its first poll. It then ends with this
     * future's value if it had one, or its real failure, or else {@link TimeoutException}. Cancellation from outside
     * passes through as {@link Cancelled}. A limit of zero or less has already passed.
     */
    @CheckReturnValue
    default Future<T> timeout(Duration limit) {
        return new Timeout<>(this, requireNonNull(limit, "limit"));
    }

    /**
     * Returns a future that outside cancellation and interrupts do not reach: its awaiter waits for its end. This is
     * how cleanup awaits. Write {@code timeout(limit).shield()} to bound it.
     */
    @CheckReturnValue
    default Future<T> shield() {
        return new Shield<>(this);
    }

    /**
     * Returns a future of what {@code function} makes of this future's value. The function cannot await, and runs even if
     * the value arrives while the future is being dropped. If it throws, or its result is {@linkplain #discard
     * discarded}, this future's value is discarded too.
     */
    @CheckReturnValue
    default <R extends @Nullable Object> Future<R> map(Function<? super T, ? extends R> function) {
        return new Mapped<T, R>(this, requireNonNull(function, "function"));
    }

    /** Like {@link #recover(Class, Function)}, for every {@link Exception}. */
    @CheckReturnValue
    default Future<T> recover(Function<? super Exception, ? extends T> fallback) {
        return recover(Exception.class, fallback);
    }

    /**
     * Returns a future that ends with what {@code fallback} makes of this future's failure, if that is a {@code type}.
     * Other failures pass through, as does {@link Cancelled}.
     */
    @CheckReturnValue
    default <X extends Exception> Future<T> recover(Class<X> type, Function<? super X, ? extends T> fallback) {
        return new Recovered<T, X>(this, requireNonNull(type, "type"), requireNonNull(fallback, "fallback"));
    }

    /**
     * Returns a future whose value goes to {@code disposer} if nobody will receive it, in place of {@link #discard}'s
     * default. The disposer runs at most once, and in a poll, so it must not block.
     */
    @CheckReturnValue
    default Future<T> onDiscard(Consumer<? super T> disposer) {
        return new Disposing<T>(this, requireNonNull(disposer, "disposer"));
    }

    /**
     * Disposes of the value that this future ended with, when nobody will receive it: it lost a race, say. By default
     * that closes a {@link Resource}, discards an {@link AsyncCloseable}, and ignores anything else. A future that
     * passes on another's value passes this call on too. If the future ran as a task, each race that discards the task's
     * value makes this call.
     */
    default void discard(T value) {
        if (value instanceof Resource resource) {
            resource.close();
        } else if (value instanceof AsyncCloseable closeable) {
            closeable.discard();
        }
    }

    /**
     * Tells a task dump what this future is waiting for. By default the dump shows its class. A future that drives
     * others passes them to {@link Description#awaits}, so that the dump goes on through it.
     *
     * <p>Any thread may call this at any time, also during a poll. So change nothing, and read each field once.
     */
    default void describe(Description description) {}
}
