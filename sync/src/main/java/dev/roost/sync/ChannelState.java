package dev.roost.sync;

import dev.roost.executor.Description;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A channel's items and its two lines, all guarded.
 *
 * <p>With a capacity, senders wait for room and receivers for items, and each moves its own item. With none, a sender
 * waits in line with its item until a receiver takes it from there. Either way an item leaves only in the poll of the
 * receive that returns it.
 *
 * @param <T> the type of the items
 */
final class ChannelState<T> extends Selectable {
    private final int capacity;
    private final ArrayDeque<T> items;
    private final Line senders = new Line();
    private final Line receivers = new Line();
    private boolean closed;
    private @Nullable Throwable cause; // never changes once closed

    ChannelState(int capacity) {
        this.capacity = capacity;
        this.items = new ArrayDeque<>(Math.min(capacity, 16));
    }

    boolean isRendezvous() {
        return capacity == 0;
    }

    /** Tells whether this is an open rendezvous channel on which a receiver waits. */
    boolean awaitsOffer() {
        lock();
        boolean awaits = isRendezvous() && receivers.length() > 0;
        unlock();
        return awaits;
    }

    int size() {
        lock();
        int size = items.size();
        unlock();
        return size;
    }

    boolean isClosed() {
        lock();
        boolean result = closed;
        unlock();
        return result;
    }

    void close(@Nullable Throwable why) {
        lock();
        if (!closed) {
            closed = true;
            cause = why;
        }
        Waker[] sending = senders.callAll();
        Waker[] receiving = receivers.callAll();
        unlock();
        Line.wake(sending);
        Line.wake(receiving);
    }

    boolean trySend(T item) {
        lock();
        if (closed) {
            unlock();
            throw new ChannelClosedException(cause);
        }
        boolean room = isRendezvous() ? items.size() + senders.length() < receivers.length() : items.size() < capacity;
        if (!room || !senders.admits(new Send(item, null))) {
            unlock();
            return false;
        }
        store(item);
        unlockAndCall(null);
        return true;
    }

    @Nullable
    T tryReceive() {
        lock();
        T item = takeAndUnlock(null);
        if (item == null) {
            unlock();
        }
        return item;
    }

    private void store(T item) {
        try {
            items.addLast(item);
        } catch (OutOfMemoryError e) {
            unlock();
            throw e;
        }
    }

    /** Returns the next item, having unlocked, or else null with the guard still held. */
    private @Nullable T takeAndUnlock(@Nullable Receive receive) {
        Claim claim = receive == null ? null : receive.claim;
        T item;
        Waker sender = null;
        if (!items.isEmpty() && Claim.spend(claim, null)) {
            item = items.removeFirst();
        } else {
            Send offer = isRendezvous() ? claimOffer(claim) : null;
            if (offer == null) {
                return null;
            }
            item = offer.item;
            offer.taken = true;
            sender = offer.waker;
            senders.leave(offer);
        }
        if (receive != null) {
            receivers.leave(receive);
        }
        unlockAndCall(sender);
        return item;
    }

    @SuppressWarnings("unchecked")
    private @Nullable Send claimOffer(@Nullable Claim claim) {
        while (senders.first() != null && !Claim.isSpent(claim)) {
            Send offer = (Send) senders.first();
            if (Claim.spend(claim, offer.claim)) {
                return offer;
            }
            if (Claim.isSpent(offer.claim)) {
                senders.leave(offer); // its select has gone another way
            }
        }
        return null;
    }

    private void unlockAndCall(@Nullable Waker takenFrom) {
        int size = items.size();
        Waker sender = size < capacity ? senders.callFirst() : takenFrom;
        Waker receiver = size > 0 || (isRendezvous() && senders.length() > 0) ? receivers.callFirst() : null;
        unlock();
        Line.wake(sender);
        Line.wake(receiver);
    }

    final class Send extends Waiter<@Nullable Void> {
        private final T item;
        private final @Nullable Claim claim;
        private boolean taken; // guarded; a receiver took the item from the line

        Send(T item, @Nullable Claim claim) {
            this.item = item;
            this.claim = claim;
        }

        @Override
        public void describe(Description description) {
            description.line("sending to a channel");
        }

        @Override
        Poll<@Nullable Void> tryComplete(@Nullable Waker wake) {
            lock();
            if (taken) {
                unlock();
                return Poll.done();
            }
            if (closed) {
                unlock();
                throw new ChannelClosedException(cause);
            }
            if (items.size() < capacity && senders.admits(this) && Claim.spend(claim, null)) {
                store(item);
                senders.leave(this);
                unlockAndCall(null);
                return Poll.done();
            }
            senders.join(this, wake);
            unlockAndCall(null);
            return Poll.pending();
        }

        @Override
        Poll<@Nullable Void> withdraw() {
            lock();
            boolean sent = taken;
            senders.leave(this);
            unlockAndCall(null);
            return sent ? Poll.done() : Poll.pending();
        }
    }

    final class Receive extends Waiter<@Nullable T> {
        private final boolean nullAtEnd;
        private final @Nullable Claim claim;

        Receive(boolean nullAtEnd, @Nullable Claim claim) {
            this.nullAtEnd = nullAtEnd;
            this.claim = claim;
        }

        @Override
        public void describe(Description description) {
            description.line("receiving from a channel");
        }

        @Override
        Poll<@Nullable T> tryComplete(@Nullable Waker wake) {
            lock();
            T item = receivers.admits(this) ? takeAndUnlock(this) : null;
            if (item != null) {
                return Poll.<@Nullable T>ready(item);
            }
            if (!closed) {
                receivers.join(this, wake);
                unlock();
                return Poll.<@Nullable T>pending();
            }
            unlock();
            return ChannelClosedException.<T>atEnd(nullAtEnd, cause);
        }

        @Override
        Poll<@Nullable T> withdraw() {
            lock();
            receivers.leave(this);
            unlockAndCall(null);
            return Poll.<@Nullable T>pending();
        }
    }
}
