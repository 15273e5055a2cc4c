package dev.roost.sync.stream;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.BlockConsumer;
import dev.roost.executor.BlockFunction;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A lazy sequence of items that may have to be waited for. Items are never null, and are made as the consumer asks.
 *
 * {@snippet :
 * AsyncStream<Row> rows = AsyncStream.produce(out -> {
 *     for (var page = fetch(null).await(); page != null; page = fetch(page).await()) {
 *         for (Row row : page.rows()) out.emit(row).await();
 *     }
 * });
 * rows.filter(Row::isActive).take(100).forEach(row -> store(row).await()).await();
 * }
 *
 * <p>A stream is read once, by one consumer at a time, and must be closed: closing drops its producer and waits for it.
 * {@link #forEach}, {@link #reduce} and {@link #toList} close it, however they end. With {@link #next()}, use
 * try-with-resources. An operator takes over the stream that it is called on, so closing the result closes both. Items
 * that an operator has read ahead are dropped on closing, and released if they are a {@code Resource}.
 *
 * @param <T> the type of the items
 */
public final class AsyncStream<T> implements AsyncCloseable {
    static final String NULL_ITEM = "A stream's items cannot be null, which marks its end. Wrap them in an Optional.";

    private final Source<?> source;
    private final Pull<T> last;

    private AsyncStream(Source<?> source, Pull<T> last) {
        this.source = source;
        this.last = last;
    }

    AsyncStream(Source<T> source) {
        this(source, source);
    }

    /**
     * Returns a stream of what {@code block} emits, which ends or fails as the block does. The block starts at the first
     * {@link #next()}, with that caller's runtime and task-locals, and rests in each emit until another item is wanted.
     * Tasks that it has forked run on meanwhile. Its scopes and timeouts never reach the consumer, and only closing the
     * stream cancels it.
     */
    public static <T> AsyncStream<T> produce(BlockConsumer<Emitter<T>> block) {
        return new AsyncStream<>(new Producer<>(requireNonNull(block, "block"), List.of()));
    }

    /**
     * Returns a stream that awaits a future from {@code next} for each item, until one gives null. Dropping a {@link
     * #next()} drops that future, so use {@link #produce} for work that would lose an item if it were stopped halfway.
     */
    public static <T> AsyncStream<T> repeat(Supplier<? extends Future<? extends @Nullable T>> next) {
        requireNonNull(next, "next");
        return new AsyncStream<>(new Repeater<T>() {
            @Override
            Future<? extends @Nullable T> next() {
                return next.get();
            }
        });
    }

    /** Returns a stream that receives from {@code channel} until its end. Closing it leaves the channel open. */
    public static <T> AsyncStream<T> from(Channel<T> channel) {
        return AsyncStream.<T>repeat(channel::receiveOrNull);
    }

    /** Returns a stream of {@code items}, whose iterator must not block. */
    public static <T> AsyncStream<T> from(Iterable<? extends T> items) {
        return new AsyncStream<>(new Iterating<T>(requireNonNull(items, "items")));
    }

    /** Returns a stream of {@code items}. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> AsyncStream<T> of(T... items) {
        return from(List.of(items));
    }

    /**
     * Returns a stream of the items of all {@code streams}, as they come. A child task reads each, at most one item
     * ahead. It ends when all have ended, and fails as soon as one does.
     */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> AsyncStream<T> merge(AsyncStream<? extends T>... streams) {
        return AsyncStream.<T>merge(Arrays.asList(streams));
    }

    /** Like {@link #merge(AsyncStream[])}, for a list. */
    public static <T> AsyncStream<T> merge(List<? extends AsyncStream<? extends T>> streams) {
        List<AsyncStream<? extends T>> inputs = List.copyOf(streams);
        BlockConsumer<Emitter<T>> block = out -> {
            try (var scope = Scope.open()) {
                for (AsyncStream<? extends T> input : inputs) {
                    scope.fork(input.forEach(item -> out.handOver(item).await()));
                }
                scope.join().await();
            }
        };
        return new AsyncStream<>(new Producer<>(block, inputs));
    }

    /**
     * Returns a future of the next item, or of null once the stream has ended or is closed. If the stream fails, this
     * and all later calls throw that failure. Dropping the future loses no item and leaves the producer running, so
     * {@code next().timeout(limit)} can be tried again.
     */
    @CheckReturnValue
    public Future<@Nullable T> next() {
        return source.new Next<T>(last);
    }

    /** Returns the work of dropping the producer and waiting for it. It throws a failure that no read has thrown. */
    @CheckReturnValue
    @Override
    public Future<@Nullable Void> closing() {
        return source.closing();
    }

    /** Returns a stream of what {@code function} makes of each item. To await in it, use {@link #mapConcurrent}. */
    public <R> AsyncStream<R> map(Function<? super T, ? extends R> function) {
        requireNonNull(function, "function");
        return new AsyncStream<R>(source, cx -> {
            T item = last.pull(cx);
            return item == null ? null : requireNonNull(function.apply(item), NULL_ITEM);
        });
    }

    /** Returns a stream of the items that {@code predicate} accepts. The others are not released. */
    public AsyncStream<T> filter(Predicate<? super T> predicate) {
        requireNonNull(predicate, "predicate");
        return new AsyncStream<T>(source, cx -> {
            T item;
            do {
                item = last.pull(cx);
            } while (item != null && !predicate.test(item));
            return item;
        });
    }

    /**
     * Returns a stream of the first {@code count} items, which asks for no more than those.
     *
     * @throws IllegalArgumentException if {@code count} is negative
     */
    public AsyncStream<T> take(long count) {
        requireAtLeast(0, count, "The number of items to take");
        return new AsyncStream<T>(source, new Pull<T>() {
            private long left = count;

            @Override
            public @Nullable T pull(Context cx) throws Exception {
                if (left == 0) {
                    source.ended = true;
                    return null;
                }
                T item = last.pull(cx);
                left -= item == null ? 0 : 1;
                return item;
            }
        });
    }

    /**
     * Returns a stream of lists of {@code size} items. A shorter list comes before the end or a failure, if any are left.
     *
     * @throws IllegalArgumentException if {@code size} is less than 1
     */
    public AsyncStream<List<T>> batch(int size) {
        return batches(size, null);
    }

    /**
     * Like {@link #batch(int)}, but a list is also complete {@code maxWait} after its first item was read. With zero or
     * less, it has only items that needed no waiting. No list is empty.
     */
    public AsyncStream<List<T>> batch(int size, Duration maxWait) {
        return batches(size, requireNonNull(maxWait, "maxWait"));
    }

    /**
     * Returns a stream of what {@code function} makes of each item, in this stream's order. Each call is a child task,
     * so it advances even while the consumer does something else. At most {@code limit} items are running or waiting to
     * be read. The first failure, of a call or of this stream, cancels the others and is thrown once they have ended;
     * results that were still waiting are dropped.
     *
     * @throws IllegalArgumentException if {@code limit} is less than 1
     */
    public <R> AsyncStream<R> mapConcurrent(int limit, BlockFunction<? super T, ? extends R> function) {
        return prefetch(limit, true, function);
    }

    /** Like {@link #mapConcurrent}, with the results in the order in which they are ready. */
    public <R> AsyncStream<R> mapConcurrentUnordered(int limit, BlockFunction<? super T, ? extends R> function) {
        return prefetch(limit, false, function);
    }

    /** Returns a future that runs {@code action} on each item in turn. It closes the stream, also when dropped. */
    @CheckReturnValue
    public Future<@Nullable Void> forEach(BlockConsumer<? super T> action) {
        requireNonNull(action, "action");
        return Async.async(() -> {
            try (this) {
                for (T item = next().await(); item != null; item = next().await()) {
                    action.start(item).await();
                }
            }
        });
    }

    /** Returns a future that folds the items into {@code initial}. It closes the stream, also when dropped. */
    @CheckReturnValue
    public <R extends @Nullable Object> Future<R> reduce(R initial, BiFunction<R, ? super T, R> function) {
        requireNonNull(function, "function");
        // A last stage that lets no item through, so one future covers them all.
        var fold = new Pull<T>() {
            R result = initial;

            @Override
            public @Nullable T pull(Context cx) throws Exception {
                for (T item = last.pull(cx); item != null; item = last.pull(cx)) {
                    result = function.apply(result, item);
                }
                return null;
            }
        };
        return Async.async(() -> {
            try (this) {
                source.new Next<T>(fold).await();
                return fold.result;
            }
        });
    }

    /**
     * Returns a future of all the items. It closes the stream, also when dropped. If nobody will receive the list, the
     * items read so far are released if they are a {@code Resource}.
     */
    @CheckReturnValue
    public Future<List<T>> toList() {
        return Async.async(() -> {
            List<T> items = new ArrayList<>();
            try {
                return Gathered.of(reduce(items, (list, item) -> {
                            list.add(item);
                            return list;
                        })
                        .await());
            } catch (Throwable thrown) {
                try (Resource _ = () -> Gathered.discard(items)) {
                    throw thrown;
                }
            }
        });
    }

    private AsyncStream<List<T>> batches(int size, @Nullable Duration maxWait) {
        requireAtLeast(1, size, "A batch's size");
        return new AsyncStream<>(new Producer<>(Batches.of(this, size, maxWait), List.of(this)));
    }

    private <R> AsyncStream<R> prefetch(int limit, boolean ordered, BlockFunction<? super T, ? extends R> function) {
        requireAtLeast(1, limit, "A concurrency limit");
        BlockConsumer<Emitter<R>> block = Prefetch.of(this, limit, ordered, requireNonNull(function, "function"));
        return new AsyncStream<>(new Producer<>(block, List.of(this)));
    }

    static void requireAtLeast(int least, long value, String what) {
        if (value < least) {
            throw new IllegalArgumentException(what + " must be " + least + " or more, not " + value + ".");
        }
    }
}
