package dev.roost.sync.stream;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Waker;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * An iterator over what a block emits. The block runs on the caller's thread, one item at a time, and no thread is
 * started. Its failure is thrown as it is, checked or not.
 *
 * {@snippet :
 * Stream<Long> fibonacci = Generator.stream(out -> {
 *     for (long a = 0, b = 1; ; b += a, a = b - a) out.emit(a).await();
 * });
 * }
 *
 * <p>If the block waits for anything but an emit, the caller blocks, which a task may not do: use an {@link
 * AsyncStream} there. Close a generator that is left unfinished, if its block has anything to clean up.
 *
 * @param <T> the type of the items
 */
public final class Generator<T> implements Iterator<T>, AutoCloseable {
    private final Producer<T> producer;
    private final Alarm alarm = new Alarm();
    private @Nullable T ahead;

    private Generator(BlockConsumer<Emitter<T>> block) {
        producer = new Producer<>(block, List.of());
    }

    /** Returns an iterator over what {@code block} emits. The block starts when the first item is asked for. */
    public static <T> Generator<T> of(BlockConsumer<Emitter<T>> block) {
        return new Generator<>(requireNonNull(block, "block"));
    }

    /** Like {@link #of}, as a sequential stream. Closing the stream closes the generator. */
    public static <T> Stream<T> stream(BlockConsumer<Emitter<T>> block) {
        Generator<T> generator = of(block);
        var items = Spliterators.spliteratorUnknownSize(generator, Spliterator.ORDERED | Spliterator.NONNULL);
        return StreamSupport.stream(items, false).onClose(generator::close);
    }

    @Override
    public boolean hasNext() {
        while (ahead == null && !producer.ended) {
            ahead = step();
            if (ahead == null && !producer.ended && !alarm.hasRung()) {
                ahead = producer.new Next<T>(producer).awaitUnchecked();
            }
        }
        return ahead != null;
    }

    private @Nullable T step() {
        producer.refuseIfBusy();
        producer.busy = true;
        try {
            return producer.step(alarm);
        } finally {
            producer.busy = false;
        }
    }

    @Override
    public T next() {
        T item = hasNext() ? ahead : null;
        if (item == null) {
            throw new NoSuchElementException("The generator has ended");
        }
        ahead = null;
        return item;
    }

    /** Cancels the block, and runs it until it has ended. A failure of its cleanup is thrown. Later calls do nothing. */
    @Override
    public void close() {
        producer.refuseIfBusy();
        Source.discard(ahead);
        ahead = null;
        producer.ended = true;
        while (!stop()) {
            if (!alarm.hasRung()) {
                producer.closing().shield().awaitUnchecked();
            }
        }
    }

    private boolean stop() {
        producer.busy = true;
        try {
            return producer.stop(alarm);
        } finally {
            producer.busy = false;
        }
    }

    /** Notes that the block only yielded, and can be polled again without blocking. */
    private static final class Alarm implements Waker {
        private volatile boolean rung;

        @Override
        public void wake() {
            rung = true;
        }

        /** A wake that this misses is not lost: whatever follows polls the block first. */
        boolean hasRung() {
            boolean result = rung;
            rung = false;
            return result;
        }
    }
}
