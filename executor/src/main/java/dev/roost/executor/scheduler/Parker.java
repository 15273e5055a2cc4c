package dev.roost.executor.scheduler;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;

import dev.roost.executor.spi.Clock;
import dev.roost.executor.spi.Reactor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Puts one worker to sleep, in its reactor if it has one, and wakes it.
 *
 * <p>The worker {@linkplain #announce announces} its sleep, then looks for work once more, then sleeps. Others add work
 * and then {@link #wake}. So either the worker sees the work or the waker sees the announcement.
 */
@SuppressWarnings("ReferenceEquality")
final class Parker implements Clock.Sleeper {
    // UNSTARTED -> AWAKE | RECRUITED, by a waker.    AWAKE -> ASLEEP, by the worker.
    // ASLEEP -> AWAKE, by either.    ASLEEP -> RECRUITED, by a waker.    RECRUITED -> AWAKE, by the worker.
    private static final int UNSTARTED = 0;
    private static final int AWAKE = 1;
    private static final int ASLEEP = 2;
    private static final int RECRUITED = 3;

    private static final VarHandle STATE =
            fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, Parker.class, int.class);
    private static final VarHandle POLLING =
            fieldVarHandle(MethodHandles.lookup(), "polling", VarHandle.class, Parker.class, boolean.class);
    private static final long FAILURE_PAUSE_NANOS = 100_000_000;

    private final Thread thread;
    private volatile int state;
    private volatile @Nullable Reactor reactor; // set once

    @SuppressWarnings("UnusedVariable")
    private volatile boolean polling; // held by the thread that may call reactor.poll

    private @Nullable Reactor bed; // where the announced sleep is; published by state

    private boolean delivering; // owned by the worker

    Parker(Thread thread) {
        this.thread = thread;
    }

    void attach(Reactor reactor) {
        this.reactor = reactor;
        wake();
    }

    @Override
    public boolean isAsleep() {
        int now = state;
        return now == ASLEEP || now == UNSTARTED;
    }

    @Override
    public void wake() {
        rouse(AWAKE);
    }

    /** Wakes the worker to be the scout, and tells whether it was asleep. */
    boolean recruit() {
        return rouse(RECRUITED);
    }

    /** Wakes the worker unless it never started, and tells whether it had. */
    boolean wakeIfStarted() {
        if (STATE.compareAndSet(this, UNSTARTED, AWAKE)) {
            return false;
        }
        wake();
        return true;
    }

    private boolean rouse(int next) {
        for (int seen = state; seen == ASLEEP || seen == UNSTARTED; seen = state) {
            if (STATE.compareAndSet(this, seen, next)) {
                Reactor where = bed;
                try {
                    if (seen == UNSTARTED) {
                        thread.start();
                    } else if (where != null) {
                        where.wakeUp();
                    } else {
                        LockSupport.unpark(thread);
                    }
                } catch (VirtualMachineError notWoken) {
                    state = seen; // or nobody would try again
                    throw notWoken;
                }
                return true;
            }
        }
        return false;
    }

    /** Says that the worker is about to sleep. It must then {@link #rise}, whether or not it does. */
    @SuppressWarnings("ThreadPriorityCheck")
    void announce() {
        Reactor where = reactor;
        while (where != null && !POLLING.compareAndSet(this, false, true)) {
            Thread.yield(); // the monitor is finishing a poll that does not wait
        }
        if (bed != where) {
            bed = where;
        }
        state = ASLEEP;
    }

    void sleep(long nanos) {
        Reactor where = bed;
        if (where != null) {
            poll(where, nanos);
        } else if (reactor != null) {
            return; // attached just before the announcement, with nobody asleep to wake
        } else if (nanos == Long.MAX_VALUE) {
            LockSupport.park(this);
        } else {
            LockSupport.parkNanos(this, nanos);
        }
    }

    /** Ends the sleep, and tells whether the worker was recruited. */
    boolean rise() {
        if (bed != null) {
            POLLING.setRelease(this, false);
        }
        return (int) STATE.getAndSet(this, AWAKE) == RECRUITED;
    }

    /** Delivers the events that are there already, unless another thread is doing so. */
    void pollNow() {
        Reactor where = reactor;
        if (where != null && where.socketCount() > 0 && POLLING.compareAndSet(this, false, true)) {
            poll(where, 0);
            POLLING.setRelease(this, false);
        }
    }

    /** Tells the worker whether it is inside its reactor, whose events wait their turn in line. */
    boolean isDelivering() {
        return delivering;
    }

    private void poll(Reactor where, long nanos) {
        boolean own = Thread.currentThread() == thread;
        if (own) {
            delivering = true;
        }
        try {
            where.poll(nanos);
        } catch (Throwable failure) {
            Scheduler.report("The reactor failed", failure);
            LockSupport.parkNanos(this, Math.min(nanos, FAILURE_PAUSE_NANOS));
        }
        if (own) {
            delivering = false;
        }
    }
}
