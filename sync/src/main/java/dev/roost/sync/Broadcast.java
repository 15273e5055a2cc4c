package dev.roost.sync;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import org.jspecify.annotations.Nullable;

/**
 * Sends each item to every subscriber, all in the same order.
 *
 * <p>A slow subscriber holds up nobody and costs no memory. The broadcast keeps only its latest items, and a subscriber
 * that falls further behind gets one {@link LaggedException}, which says how many it missed. It can then give up, or go
 * on from the oldest item that is left.
 *
 * @param <T> the type of the items
 */
public final class Broadcast<T> implements AutoCloseable {
    private final BroadcastState<T> state;

    /**
     * Creates a broadcast that keeps its latest {@code capacity} items.
     *
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public Broadcast(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("A broadcast's capacity must be 1 or more, not " + capacity + ".");
        }
        state = new BroadcastState<>(capacity);
    }

    /**
     * Sends {@code item} to the present subscribers, if there are any. It never waits.
     *
     * @throws ChannelClosedException if the broadcast is closed
     */
    public void send(T item) {
        state.send(requireNonNull(item, "item"));
    }

    /** Returns a subscription to the items sent from now on. It needs no closing: just stop receiving. */
    public Subscription<T> subscribe() {
        return new Subscription<>(state);
    }

    /** Refuses further sends. Subscribers still receive what was sent before. The first close counts. */
    @Override
    public void close() {
        state.close(null);
    }

    /** Like {@link #close()}, with a {@code cause} for every {@link ChannelClosedException} that follows. */
    public void close(Throwable cause) {
        state.close(requireNonNull(cause, "cause"));
    }

    /**
     * One subscriber's place in a broadcast.
     *
     * @param <T> the type of the items
     */
    public static final class Subscription<T> {
        final BroadcastState<T> state;
        private final BroadcastState.Cursor cursor;

        private Subscription(BroadcastState<T> state) {
            this.state = state;
            this.cursor = state.subscribe();
        }

        /**
         * Returns a future of the next item. It fails with {@link LaggedException} if items were missed, and with
         * {@link ChannelClosedException} at the end. Dropped, it takes nothing.
         */
        @CheckReturnValue
        @SuppressWarnings("NullAway") // it is null only at an end, which this form throws
        public Future<T> receive() {
            return receive(false, null);
        }

        /** Like {@link #receive()}, but gives null at the end, unless the broadcast was closed with a cause. */
        @CheckReturnValue
        public Future<@Nullable T> receiveOrNull() {
            return receive(true, null);
        }

        Waiter<@Nullable T> receive(boolean nullAtEnd, @Nullable Claim claim) {
            return state.new Receive(cursor, nullAtEnd, claim);
        }
    }
}
