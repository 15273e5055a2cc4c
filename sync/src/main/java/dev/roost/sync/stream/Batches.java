package dev.roost.sync.stream;

import dev.roost.executor.Async;
import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a stream's items into lists. It belongs to the block that {@link #of} returns.
 *
 * @param <T> the type of the items
 */
final class Batches<T> {
    private final AsyncStream<T> input;
    private final int size;
    private final List<T> batch = new ArrayList<>();
    private boolean ended;
    private @Nullable Exception failure;

    private Batches(AsyncStream<T> input, int size) {
        this.input = input;
        this.size = size;
    }

    static <T> BlockConsumer<Emitter<List<T>>> of(AsyncStream<T> input, int size, @Nullable Duration maxWait) {
        return out -> new Batches<>(input, size).emitAll(out, maxWait).await();
    }

    private Future<@Nullable Void> emitAll(Emitter<List<T>> out, @Nullable Duration maxWait) {
        return Async.async(() -> {
            try {
                while (!ended) {
                    fill(1).await();
                    (maxWait == null ? fill(size) : Async.<@Nullable Void>race(fill(size), Async.sleep(maxWait)))
                            .await();
                    if (!batch.isEmpty()) {
                        out.emit(Gathered.of(List.copyOf(batch))).await();
                        batch.clear();
                    }
                }
            } finally {
                Gathered.discard(batch);
            }
            if (failure != null) {
                throw failure;
            }
        });
    }

    /** Keeps the input's failure for later, so that the items before it are delivered first. */
    private Future<@Nullable Void> fill(int count) {
        return Async.async(() -> {
            try {
                while (!ended && batch.size() < count) {
                    T item = input.next().await();
                    if (item == null) {
                        ended = true;
                    } else {
                        batch.add(item);
                    }
                }
            } catch (Exception e) {
                ended = true;
                failure = e;
            }
        });
    }
}
