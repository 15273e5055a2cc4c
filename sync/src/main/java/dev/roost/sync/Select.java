package dev.roost.sync;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.scope.Task;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the first of several operations, and commits exactly that one. Meant for static import.
 *
 * {@snippet :
 * String what = select(
 *         onReceive(orders, order -> "order " + order.id()),
 *         onSend(audit, entry, () -> "audited"),
 *         onTimeout(ofSeconds(1), () -> "idle"))
 *     .await();
 * }
 *
 * <p>The chosen clause's function makes the result. It is plain code that cannot await, so return what happened and act
 * on it afterwards. If it throws, an item received from a channel is {@linkplain Future#discard discarded}. If the chosen
 * operation fails, as on a closed channel, the select throws that failure. A select that throws {@link
 * dev.roost.executor.Cancelled} has committed nothing.
 */
public final class Select {
    private Select() {}

    /**
     * Returns a future that commits one of {@code clauses}. Of several that are ready, each gets its share of turns.
     *
     * @throws IllegalArgumentException if there are none, or some send and receive on the same rendezvous channel
     */
    @CheckReturnValue
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <R extends @Nullable Object> Future<R> select(Clause<? extends R>... clauses) {
        return new Selection<R>(List.of(clauses), true);
    }

    /** Like {@link #select(Clause[])}, for a list. */
    @CheckReturnValue
    public static <R extends @Nullable Object> Future<R> select(List<? extends Clause<? extends R>> clauses) {
        return new Selection<R>(List.copyOf(clauses), true);
    }

    /** Like {@link #select(Clause[])}, but of several that are ready the earliest wins, so later ones can starve. */
    @CheckReturnValue
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <R extends @Nullable Object> Future<R> selectInOrder(Clause<? extends R>... clauses) {
        return new Selection<R>(List.of(clauses), false);
    }

    /** Like {@link #selectInOrder(Clause[])}, for a list. */
    @CheckReturnValue
    public static <R extends @Nullable Object> Future<R> selectInOrder(List<? extends Clause<? extends R>> clauses) {
        return new Selection<R>(List.copyOf(clauses), false);
    }

    /** Returns a clause for {@link Channel#receive}. */
    public static <T, R extends @Nullable Object> Clause<R> onReceive(
            Channel<T> channel, Function<? super T, ? extends R> then) {
        return new Clause<R>(new Choice.Receiving(channel.state, false), then);
    }

    /** Returns a clause for {@link Broadcast.Subscription#receive}. */
    public static <T, R extends @Nullable Object> Clause<R> onReceive(
            Broadcast.Subscription<T> subscription, Function<? super T, ? extends R> then) {
        return new Clause<R>(new Choice.Listening(requireNonNull(subscription, "subscription"), false), then);
    }

    /** Returns a clause for {@link Channel#receiveOrNull}. */
    public static <T, R extends @Nullable Object> Clause<R> onReceiveOrNull(
            Channel<T> channel, Function<? super @Nullable T, ? extends R> then) {
        return new Clause<R>(new Choice.Receiving(channel.state, true), then);
    }

    /** Returns a clause for {@link Broadcast.Subscription#receiveOrNull}. */
    public static <T, R extends @Nullable Object> Clause<R> onReceiveOrNull(
            Broadcast.Subscription<T> subscription, Function<? super @Nullable T, ? extends R> then) {
        return new Clause<R>(new Choice.Listening(requireNonNull(subscription, "subscription"), true), then);
    }

    /** Returns a clause for {@link Channel#send}. The item is sent only if this clause is chosen. */
    public static <T, R extends @Nullable Object> Clause<R> onSend(
            Channel<T> channel, T item, Supplier<? extends R> then) {
        return new Clause<R>(new Choice.Sending<>(channel.state, requireNonNull(item, "item")), ignoring(then));
    }

    /** Returns a clause for {@link Event#whenSet}. */
    public static <R extends @Nullable Object> Clause<R> onSet(Event event, Supplier<? extends R> then) {
        return new Clause<R>(new Choice.Signalled(event.signal), ignoring(then));
    }

    /** Returns a clause for {@link Promise#result}. */
    public static <T extends @Nullable Object, R extends @Nullable Object> Clause<R> onResult(
            Promise<T> promise, Function<? super T, ? extends R> then) {
        return new Clause<R>(new Choice.Signalled(promise.signal), then);
    }

    /** Returns a clause for {@link Task#watch}. The task runs on if another clause is chosen. */
    public static <T extends @Nullable Object, R extends @Nullable Object> Clause<R> onDone(
            Task<T> task, Function<? super T, ? extends R> then) {
        return new Clause<R>(new Choice.Watching(requireNonNull(task, "task")), then);
    }

    /**
     * Returns a clause that is chosen if no other has been by {@code limit} after the select's first poll. With zero or
     * less, the select takes what is ready and does not wait, and it sends as {@link Channel#trySend} does.
     */
    public static <R extends @Nullable Object> Clause<R> onTimeout(Duration limit, Supplier<? extends R> then) {
        return new Clause<R>(new Choice.Timer(requireNonNull(limit, "limit")), ignoring(then));
    }

    private static <R extends @Nullable Object> Function<@Nullable Object, R> ignoring(Supplier<? extends R> then) {
        requireNonNull(then, "then");
        return _ -> then.get();
    }

    /**
     * An operation that a select may commit, and what to make of its value. It is immutable, so a loop can reuse it.
     *
     * @param <R> the type of the select's result
     */
    public static final class Clause<R extends @Nullable Object> {
        final Choice choice;
        final Function<@Nullable Object, ? extends R> then;

        @SuppressWarnings({"unchecked", "NullAway"}) // each factory pairs a choice with a function of its value
        private Clause(Choice choice, Function<?, ? extends R> then) {
            this.choice = choice;
            this.then = (Function<@Nullable Object, ? extends R>) requireNonNull(then, "then");
        }
    }
}
