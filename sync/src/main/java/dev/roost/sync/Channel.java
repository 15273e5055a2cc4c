package dev.roost.sync;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import org.jspecify.annotations.Nullable;

/**
 * A queue between any number of senders and receivers. Items are never null, leave in the order they entered, and go to
 * one receiver each. Whatever is cancelled, an item that was sent is either received or still in the channel.
 *
 * <p>Waiting senders and receivers take turns as they do for a {@link Semaphore}, so none starves.
 *
 * @param <T> the type of the items
 */
public final class Channel<T> implements AutoCloseable {
    final ChannelState<T> state;

    private Channel(int capacity) {
        state = new ChannelState<>(capacity);
    }

    /**
     * Returns a channel that holds up to {@code capacity} items, and makes senders wait beyond that. A capacity of zero
     * is a {@link #rendezvous()}.
     *
     * @throws IllegalArgumentException if {@code capacity} is negative
     */
    public static <T> Channel<T> bounded(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException(
                    "A channel's capacity must be 0 or more, not " + capacity + ". For no limit, use unbounded().");
        }
        return new Channel<>(capacity);
    }

    /** Returns a channel with no buffer: a send ends when a receiver has taken its item. */
    public static <T> Channel<T> rendezvous() {
        return new Channel<>(0);
    }

    /** Returns a channel whose senders never wait. Only memory limits it, so do not let a peer fill it. */
    public static <T> Channel<T> unbounded() {
        return new Channel<>(Integer.MAX_VALUE);
    }

    /**
     * Returns a future that sends {@code item}, waiting for room. It fails with {@link ChannelClosedException} if the
     * channel is closed first. If it throws anything, the item was not sent.
     *
     * <p>On a rendezvous channel, a receiver may take the item just as the send is dropped, and then the send ends
     * normally. A timeout reports that, but a race that it has lost cannot: use {@link Select} there.
     */
    @CheckReturnValue
    public Future<@Nullable Void> send(T item) {
        return state.new Send(requireNonNull(item, "item"), null);
    }

    /**
     * Sends {@code item} if that needs no waiting, and tells whether it did. On a rendezvous channel that needs a
     * waiting receiver; should that one be dropped before it runs, the item stays for the next.
     *
     * @throws ChannelClosedException if the channel is closed
     */
    public boolean trySend(T item) {
        return state.trySend(requireNonNull(item, "item"));
    }

    /**
     * Returns a future of the next item. It fails with {@link ChannelClosedException} once the channel is closed and
     * empty. Dropped, it takes nothing and passes on its turn.
     */
    @CheckReturnValue
    @SuppressWarnings("NullAway") // it is null only at an end, which this form throws
    public Future<T> receive() {
        return state.new Receive(false, null);
    }

    /** Like {@link #receive()}, but gives null at the end, unless the channel was closed with a cause. */
    @CheckReturnValue
    public Future<@Nullable T> receiveOrNull() {
        return state.new Receive(true, null);
    }

    /** Takes the next item, even if receivers are waiting. Returns null if there is none just now, closed or not. */
    public @Nullable T tryReceive() {
        return state.tryReceive();
    }

    /** Returns the number of items in the channel just now, without those of waiting senders. */
    public int size() {
        return state.size();
    }

    /** Tells whether the channel is closed. It may still hold items. */
    public boolean isClosed() {
        return state.isClosed();
    }

    /** Refuses further sends, waiting ones included. Items in the channel can still be received. The first close counts. */
    @Override
    public void close() {
        state.close(null);
    }

    /** Like {@link #close()}, with a {@code cause} for every {@link ChannelClosedException} that follows. */
    public void close(Throwable cause) {
        state.close(requireNonNull(cause, "cause"));
    }
}
