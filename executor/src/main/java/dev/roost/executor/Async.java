package dev.roost.executor;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Makes futures. Meant for static import. */
public final class Async {
    private Async() {}

    /** Work with no result, which may block and throw. */
    @FunctionalInterface
    public interface Action {
        /** Does the work. */
        void run() throws Exception;
    }

    /**
     * Returns a future that runs {@code block}, suspending wherever the block awaits. Entering the block is no check
     * for cancellation: a dropped block runs up to its first operation, which throws {@link Cancelled}.
     */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> async(Block<T> block) {
        return block.start();
    }

    /** Like {@link #async(Block)}, for a block that returns nothing. */
    @CheckReturnValue
    public static Future<@Nullable Void> async(VoidBlock block) {
        return block.start();
    }

    /** Returns a future that has {@code value} at once, even when it is cancelled. */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> ready(T value) {
        return new Future<T>() {
            private boolean ended;

            @Override
            public Poll<T> poll(Context cx) {
                if (ended) {
                    throw Misuse.secondAwait();
                }
                ended = true;
                return Poll.ready(value);
            }
        };
    }

    /**
     * Returns a future that ends once {@code duration} has passed since its first poll, and never sooner. Zero
     * or less ends at once. Cancellation ends it at once with {@link Cancelled}.
     */
    @CheckReturnValue
    public static Future<@Nullable Void> sleep(Duration duration) {
        return Engines.INSTANCE.sleep(requireNonNull(duration, "duration"));
    }

    /** Returns a future that lets the worker's other tasks run first. It throws {@link Cancelled} when cancelled. */
    @CheckReturnValue
    public static Future<@Nullable Void> yieldNow() {
        return new Operation<@Nullable Void>() {
            private boolean yielded;

            @Override
            protected Poll<@Nullable Void> attempt(Context cx) {
                if (yielded) {
                    return Poll.done();
                }
                yielded = true;
                cx.waker().wake();
                return Poll.pending();
            }
        };
    }

    /**
     * Returns a future that runs {@code work} on a virtual thread, with the awaiter's runtime and task-locals. Dropping
     * it interrupts the thread and waits for it. An exception caused by that interrupt counts as {@link Cancelled}; a
     * value or any other failure is delivered. If it is dropped before it starts, the work never runs.
     */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> blocking(Callable<T> work) {
        return Engines.INSTANCE.blocking(requireNonNull(work, "work"), null);
    }

    /** Like {@link #blocking(Callable)}, for work with no result. */
    @CheckReturnValue
    public static Future<@Nullable Void> blocking(Action work) {
        return Engines.INSTANCE.<@Nullable Void>blocking(callable(work), null);
    }

    /**
     * Like {@link #blocking(Callable)}, for work that an interrupt does not stop. Dropping it also calls {@code cancel},
     * such as {@code statement::cancel}, on another virtual thread. Since the work may not have reached the point where
     * that has an effect, the call is repeated, at growing intervals from 100 ms, until the work ends. Any exception
     * from the work once it is dropped counts as {@link Cancelled}.
     */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> blocking(Callable<T> work, Action cancel) {
        return Engines.INSTANCE.blocking(requireNonNull(work, "work"), requireNonNull(cancel, "cancel"));
    }

    /** Like {@link #blocking(Callable, Action)}, for work with no result. */
    @CheckReturnValue
    public static Future<@Nullable Void> blocking(Action work, Action cancel) {
        return Engines.INSTANCE.<@Nullable Void>blocking(callable(work), requireNonNull(cancel, "cancel"));
    }

    /**
     * Returns a future that ends as the first of {@code arms} ends, with its value or its failure. The arms take turns
     * on the awaiting task, in the order given. The losers are dropped together and waited for; their values are
     * {@linkplain Future#discard discarded}, and their failures are suppressed on the thrown one, or else logged.
     * Cancellation drops every arm.
     *
     * @throws IllegalArgumentException if there are no arms
     */
    @CheckReturnValue
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T extends @Nullable Object> Future<T> race(Future<? extends T>... arms) {
        return Async.<T>race(Arrays.asList(arms));
    }

    /** Like {@link #race(Future[])}, for a list. */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> race(List<? extends Future<? extends T>> arms) {
        if (arms.isEmpty()) {
            throw new IllegalArgumentException("A race with no arms would never end. Give it at least one.");
        }
        return new Arms<T, T>(arms) {
            @Override
            boolean firstValueWins() {
                return true;
            }

            @Override
            T outcome(List<T> values) {
                return values.getFirst();
            }
        };
    }

    /**
     * Like {@link #race(Future[])}, but an arm that throws an {@link Exception} just leaves the race. If all do, the first
     * of those is thrown with the others suppressed on it; otherwise they are forgotten.
     *
     * @throws IllegalArgumentException if there are no arms
     */
    @CheckReturnValue
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T extends @Nullable Object> Future<T> firstSuccess(Future<? extends T>... arms) {
        return Async.<T>firstSuccess(Arrays.asList(arms));
    }

    /** Like {@link #firstSuccess(Future[])}, for a list. */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> firstSuccess(List<? extends Future<? extends T>> arms) {
        return Async.<T>race(Contenders.<T>of(arms));
    }

    /** Like {@link #all}, for two futures of different types. */
    @CheckReturnValue
    @SuppressWarnings({"unchecked", "NullAway"}) // each value comes back in its arm's place
    public static <A extends @Nullable Object, B extends @Nullable Object> Future<Pair<A, B>> both(
            Future<A> first, Future<B> second) {
        return Async.<@Nullable Object>all(List.of(first, second))
                .map(values -> new Pair<A, B>((A) values.get(0), (B) values.get(1)));
    }

    /**
     * Returns a future of all the arms' values, in order. The arms take turns on the awaiting task; fork them in a
     * scope to use several workers. The first failure drops the other arms, and is thrown once they have ended, with
     * theirs suppressed on it and their values {@linkplain Future#discard discarded}. Cancellation drops every arm.
     */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<List<T>> all(List<? extends Future<? extends T>> arms) {
        return new Arms<T, List<T>>(arms) {
            @Override
            boolean firstValueWins() {
                return false;
            }

            @Override
            List<T> outcome(List<T> values) {
                return Collections.unmodifiableList(values);
            }
        };
    }

    /**
     * Returns the time left until the nearest deadline among the timeouts that would cancel the caller, those around
     * its parent tasks included. It is empty if there is none, and never negative.
     */
    public static Optional<Duration> timeLeft() {
        return Engines.INSTANCE.timeLeft();
    }

    private static Callable<@Nullable Void> callable(Action work) {
        requireNonNull(work, "work");
        return () -> {
            work.run();
            return null;
        };
    }
}
