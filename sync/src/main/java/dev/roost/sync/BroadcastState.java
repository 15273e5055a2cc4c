package dev.roost.sync;

import dev.roost.executor.Description;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/**
 * The latest items of a broadcast, numbered from zero, and the receivers that have seen them all. Everything is guarded.
 *
 * @param <T> the type of the items
 */
final class BroadcastState<T> extends Selectable {
    private final Line line = new Line();
    private final T[] items;
    private long sent;
    private boolean closed;
    private @Nullable Throwable cause; // never changes once closed

    @SuppressWarnings("unchecked")
    BroadcastState(int capacity) {
        items = (T[]) new Object[capacity];
    }

    void send(T item) {
        lock();
        if (closed) {
            unlock();
            throw new ChannelClosedException(cause);
        }
        items[(int) (sent++ % items.length)] = item;
        unlockAndCall();
    }

    void close(@Nullable Throwable why) {
        lock();
        if (!closed) {
            closed = true;
            cause = why;
        }
        unlockAndCall();
    }

    Cursor subscribe() {
        var cursor = new Cursor();
        lock();
        cursor.next = sent;
        unlock();
        return cursor;
    }

    private void unlockAndCall() {
        Waker[] wakers = line.callAll();
        unlock();
        Line.wake(wakers);
    }

    /** The number of the item that a subscription receives next. The broadcast does not refer to it. */
    static final class Cursor {
        private long next;
    }

    final class Receive extends Waiter<@Nullable T> {
        private final Cursor cursor;
        private final boolean nullAtEnd;
        private final @Nullable Claim claim;

        Receive(Cursor cursor, boolean nullAtEnd, @Nullable Claim claim) {
            this.cursor = cursor;
            this.nullAtEnd = nullAtEnd;
            this.claim = claim;
        }

        @Override
        public void describe(Description description) {
            description.line("receiving a broadcast");
        }

        @Override
        Poll<@Nullable T> tryComplete(@Nullable Waker wake) throws LaggedException {
            lock();
            if (cursor.next < sent && Claim.spend(claim, null)) {
                return Poll.<@Nullable T>ready(takeAndUnlock());
            }
            if (!closed) {
                line.join(this, wake);
                unlock();
                return Poll.<@Nullable T>pending();
            }
            unlock();
            return ChannelClosedException.<T>atEnd(nullAtEnd, cause);
        }

        private T takeAndUnlock() throws LaggedException {
            long missed = sent - items.length - cursor.next;
            T item = items[(int) (cursor.next % items.length)];
            cursor.next += Math.max(missed, 1);
            unlock();
            if (missed > 0) {
                throw new LaggedException(missed);
            }
            return item;
        }

        @Override
        Poll<@Nullable T> withdraw() {
            lock();
            line.leave(this);
            unlock();
            return Poll.<@Nullable T>pending();
        }

        @Override
        public void discard(@Nullable T item) {
            // The item is shared, so it is not this receiver's to release.
        }
    }
}
