package dev.roost.io;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;

import dev.roost.executor.Waker;
import dev.roost.executor.spi.SocketEvents;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Whether one direction of a socket is worth trying, and who waits for that. This is the same for every reactor. */
abstract sealed class Readiness {
    // No wake is lost, because of two orders:
    //  1. An operation joins before it looks at `ready`, and an event sets `ready` before it looks for a waiter.
    //  2. An operation clears `ready` before its system call, never after. So an event that the call came too early for
    //     leaves it set, however many events there were.
    private static final VarHandle READY =
            fieldVarHandle(MethodHandles.lookup(), "ready", VarHandle.class, Readiness.class, boolean.class);

    private volatile boolean ready = true;

    /**
     * A socket's two directions.
     *
     * @param input reading, receiving and accepting
     * @param output writing, sending and connecting
     */
    record Pair(Readiness input, Readiness output) implements SocketEvents {
        /** Returns directions that each admit one operation at a time. */
        static Pair exclusive() {
            return new Pair(new Exclusive("read"), new Exclusive("write"));
        }

        /** Returns directions that admit any number of operations. */
        static Pair shared() {
            return new Pair(new Shared(), new Shared());
        }

        @Override
        public void readable() {
            input.signal();
        }

        @Override
        public void writable() {
            output.signal();
        }
    }

    /** Admits an operation, which is woken by events until it leaves. */
    abstract void join(Waker waker);

    abstract void leave(Waker waker);

    abstract @Nullable Waker nextWaiter();

    /** Returns true if a call is worth making. Unless that call finds it would block, {@link #restore} must follow. */
    final boolean take() {
        if (!ready) {
            return false;
        }
        ready = false;
        return true;
    }

    final void restore() {
        READY.setRelease(this, true);
    }

    final void signal() {
        if (!ready) { // otherwise a waiter has been woken already, or will be by the operation that restored it
            ready = true;
            wakeNext();
        }
    }

    final void wakeNext() {
        Waker waiter = ready ? nextWaiter() : null;
        if (waiter != null) {
            waiter.wake();
        }
    }

    /** A direction of a stream, where two operations at once would mix up their bytes. */
    private static final class Exclusive extends Readiness {
        private static final VarHandle OWNER =
                fieldVarHandle(MethodHandles.lookup(), "owner", VarHandle.class, Exclusive.class, Waker.class);

        private final String operation;

        /** Claiming and releasing this also passes the direction's state from one operation to the next. */
        private volatile @Nullable Waker owner;

        Exclusive(String operation) {
            this.operation = operation;
        }

        @Override
        void join(Waker waker) {
            if (!OWNER.compareAndSet(this, (Waker) null, waker)) {
                throw Direction.overlap(operation);
            }
        }

        @Override
        void leave(Waker waker) {
            OWNER.setRelease(this, (Waker) null);
        }

        @Override
        @Nullable
        Waker nextWaiter() {
            return owner;
        }
    }

    /** A direction of a listener or a UDP socket. An event wakes the oldest waiter, and each that leaves wakes the next. */
    private static final class Shared extends Readiness {
        private final ArrayDeque<Waker> waiters = new ArrayDeque<>(1); // guarded by this

        @Override
        synchronized void join(Waker waker) {
            waiters.add(waker);
        }

        @Override
        void leave(Waker waker) {
            synchronized (this) {
                waiters.remove(waker);
            }
            wakeNext();
        }

        @Override
        synchronized @Nullable Waker nextWaiter() {
            return waiters.peek();
        }
    }
}
