package dev.roost.executor.runtime;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.Waker;
import dev.roost.executor.spi.Clock;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets one ordinary thread block until it is woken, and tells the clock when it does. */
final class ThreadWaker implements Waker {
    // RUNNING -> PARKED, by the thread.    RUNNING | PARKED -> WOKEN, by a waker.    WOKEN -> RUNNING, by the thread.
    private static final int RUNNING = 0;
    private static final int PARKED = 1;
    private static final int WOKEN = 2;

    private static final VarHandle STATE =
            fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, ThreadWaker.class, int.class);

    private final Clock clock;
    private @Nullable Thread parked; // published by state
    private volatile int state;

    ThreadWaker(Clock clock) {
        this.clock = clock;
    }

    @Override
    public void wake() {
        while (true) {
            int seen = state;
            if (seen == PARKED ? unpark(requireNonNull(parked)) : STATE.compareAndSet(this, seen, WOKEN)) {
                return;
            }
        }
    }

    private boolean unpark(Thread thread) {
        clock.hold(thread); // before the thread can run, and so before it can release
        if (STATE.compareAndSet(this, PARKED, WOKEN)) {
            LockSupport.unpark(thread);
            return true;
        }
        clock.release(thread);
        return false;
    }

    /** Uses up a wake if one has come, and tells whether it had. */
    boolean consume() {
        if (state != WOKEN) {
            return false;
        }
        clock.awaitTurn(); // first, so that wakes until then merge in every replay
        int _ = (int) STATE.getAndSet(this, RUNNING); // reads the latest waker's write
        return true;
    }

    /** Blocks until a wake has come since the last was used up, or the thread is interrupted. */
    void await() {
        parked = Thread.currentThread();
        if (STATE.compareAndSet(this, RUNNING, PARKED)) {
            clock.release(Thread.currentThread());
            while (state == PARKED) {
                if (Thread.currentThread().isInterrupted()) {
                    wake();
                } else {
                    LockSupport.park(this);
                }
            }
        }
        consume();
    }
}
