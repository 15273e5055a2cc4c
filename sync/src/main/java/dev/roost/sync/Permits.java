package dev.roost.sync;

import dev.roost.executor.Description;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/** A count of permits and the line for them: the whole of a semaphore, a mutex or a read-write lock. */
final class Permits extends Guard {
    private final Line line = new Line();
    private int available; // guarded

    Permits(int available) {
        this.available = available;
    }

    Future<Permit> acquire(int count) {
        return new Acquire(count);
    }

    @Nullable
    Permit tryAcquire(int count) {
        var acquire = new Acquire(count);
        return acquire.take(null) ? acquire : null;
    }

    int available() {
        lock();
        int count = available;
        unlock();
        return count;
    }

    private void unlockAndCall() {
        Waker next = line.first() instanceof Acquire first && first.count <= available ? line.callFirst() : null;
        unlock();
        Line.wake(next);
    }

    /** One object is the operation, its place in line and then the permit. */
    final class Acquire extends Waiter<Permit> implements Permit {
        private final int count;
        private boolean held; // guarded

        private Acquire(int count) {
            this.count = count;
        }

        @Override
        public void describe(Description description) {
            description.line("acquiring a lock or permit");
        }

        @Override
        Poll<Permit> tryComplete(@Nullable Waker wake) {
            return take(wake) ? Poll.ready(this) : Poll.pending();
        }

        private boolean take(@Nullable Waker wake) {
            lock();
            if (count > available || !line.admits(this)) {
                line.join(this, wake);
                unlock();
                return false;
            }
            available -= count;
            held = true;
            line.leave(this);
            unlockAndCall();
            return true;
        }

        @Override
        Poll<Permit> withdraw() {
            lock();
            line.leave(this);
            unlockAndCall();
            return Poll.pending();
        }

        @Override
        public void close() {
            lock();
            if (held) {
                held = false;
                available += count;
            }
            unlockAndCall();
        }
    }
}
