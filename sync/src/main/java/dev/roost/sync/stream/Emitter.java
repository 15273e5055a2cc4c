package dev.roost.sync.stream;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Waker;
import dev.roost.sync.Channel;
import dev.roost.sync.ChannelClosedException;
import org.jspecify.annotations.Nullable;

/**
 * Where the block of a stream or a generator puts its items. The tasks that the block forks may emit too.
 *
 * @param <T> the type of the items
 */
public final class Emitter<T> {
    /*
     * The block runs inside its driver's poll, so its emit just fills the slot and suspends. Once an emit comes from
     * elsewhere, or finds the slot full, all further ones queue on a rendezvous channel, from which the driver fills it.
     */
    private final Channel<T> queue = Channel.rendezvous();
    private final Waker driver;
    private volatile boolean queueing;
    private volatile boolean blockEnded;

    // Owned by the driver of the moment. The block's waker is set before the block can share this emitter.
    private @Nullable Waker blockWaker;
    private @Nullable T slot;
    private int taken;

    Emitter(Waker driver) {
        this.driver = driver;
    }

    /**
     * Returns a future that gives {@code item} to the consumer. The block resumes when the consumer asks for another or
     * closes the stream. If the future throws, the item was not delivered: that is {@code Cancelled} once the stream is
     * closed, and {@link IllegalStateException} for code that outlives it.
     */
    @CheckReturnValue
    public Future<@Nullable Void> emit(T item) {
        return new Emit(requireNonNull(item, AsyncStream.NULL_ITEM));
    }

    /** Like {@link #emit}, but releases the item if it is not delivered. */
    Future<@Nullable Void> handOver(T item) {
        return Async.async(() -> {
            try {
                emit(item).await();
            } catch (Throwable thrown) {
                Source.discard(item);
                throw thrown;
            }
        });
    }

    void open(Waker waker) {
        blockWaker = waker;
    }

    /** Refuses further items, while the block is being dropped. */
    void close() {
        queueing = true;
        queue.close();
    }

    /** Refuses further items, now that the block has ended. */
    void end() {
        blockEnded = true;
        close();
    }

    boolean hasItem() {
        return slot != null;
    }

    void fillFromQueue() {
        if (queueing && slot == null) {
            slot = queue.tryReceive();
        }
    }

    @Nullable
    T take() {
        T item = slot;
        if (item != null) {
            slot = null;
            taken++;
        }
        return item;
    }

    private final class Emit implements Future<@Nullable Void> {
        private final T item;
        private @Nullable Future<@Nullable Void> send;
        private boolean placed;
        private boolean ended;
        private int takenBefore;

        Emit(T item) {
            this.item = item;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public Poll<@Nullable Void> poll(Context cx) throws Exception {
            if (ended) {
                throw new IllegalStateException("This emit was already awaited. Call emit again for each item.");
            }
            if (placed) {
                return resume(cx);
            }
            if (queueing || cx.waker() != blockWaker || slot != null) {
                return enqueue(cx);
            }
            cx.throwIfCancelled();
            slot = item;
            placed = true;
            takenBefore = taken;
            return cx.<@Nullable Void>cleaningUp();
        }

        @Override
        public void describe(Description description) {
            description.line("emitting to a stream");
        }

        private Poll<@Nullable Void> resume(Context cx) {
            if (taken != takenBefore) {
                ended = true;
                return Poll.done();
            }
            if (cx.isCancelled()) {
                ended = true;
                slot = null;
                cx.throwIfCancelled();
            }
            return cx.<@Nullable Void>cleaningUp();
        }

        private Poll<@Nullable Void> enqueue(Context cx) throws Exception {
            if (send == null) {
                queueing = true;
                send = queue.send(item);
            }
            try {
                Poll<@Nullable Void> poll = send.poll(cx);
                if (poll instanceof Poll.Pending) {
                    driver.wake();
                }
                return poll;
            } catch (ChannelClosedException e) {
                cx.throwIfCancelled();
                if (blockEnded) {
                    throw new IllegalStateException("This stream has ended, so nothing more can be emitted to it.", e);
                }
                // The block's cancellation may have yet to get here, as in blocking work, or never will, under a
                // shield.
                Region dropped = cx.child();
                dropped.cancel();
                return dropped.<@Nullable Void>poll(Async.yieldNow());
            }
        }
    }
}
