package dev.roost.testkit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The threads that hold a virtual clock. When they take turns, each runs only while the worker waits in {@link
 * #giveTurn}, so exactly one thread of the runtime runs at any moment.
 */
@SuppressWarnings("ReferenceEquality")
final class Holders {
    /** How long blocking work is waited for, before it is taken to be waiting for the tasks in turn. */
    static final Duration PATIENCE = Duration.ofSeconds(2);

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition turnChanged = lock.newCondition();

    // Guarded by the lock.
    private final Map<Thread, Integer> holds = new HashMap<>();
    private final List<Thread> queued = new ArrayList<>(); // for a turn, in the order they were woken
    private final Set<Thread> standIns = Collections.newSetFromMap(new WeakHashMap<>());
    private boolean takingTurns;
    private @Nullable Thread turn;
    private boolean turnBegun;
    private @Nullable Thread driver; // runs the test's own code, and is waited for without limit

    private volatile long changes; // written under the lock

    /** Who holds the clock. */
    enum Held {
        BY_NOBODY,
        BY_OTHER_THREADS,
        BY_THE_TEST
    }

    Holders(boolean takingTurns) {
        this.takingTurns = takingTurns;
    }

    void hold(Thread holder) {
        change(() -> {
            Thread thread = principal(holder);
            if (holds.merge(thread, 1, Integer::sum) == 1 && takingTurns) {
                queued.add(thread);
            }
        });
    }

    void release(Thread holder) {
        change(() -> {
            Thread thread = principal(holder);
            if (holds.computeIfPresent(thread, (_, count) -> count == 1 ? null : count - 1) == null) {
                queued.remove(thread);
                turn = turn == thread ? null : turn;
            }
        });
    }

    /** Says that the caller runs the test. The first such thread is the driver, and later ones share its hold and turn. */
    void drive() {
        change(() -> {
            if (driver == null) {
                driver = Thread.currentThread();
            } else {
                standIns.add(Thread.currentThread());
            }
        });
    }

    /** Lets all threads run freely from now on. */
    void stopTurns() {
        change(() -> {
            takingTurns = false;
            queued.clear();
            turn = null;
        });
    }

    /** Blocks until it is the caller's turn. A caller that is in the middle of its turn gives that up first. */
    void awaitTurn() {
        change(() -> {
            Thread self = principal(Thread.currentThread());
            if (turn == self && turnBegun) {
                turn = null;
                queued.add(self);
                turnChanged.signalAll();
            }
            while (queued.contains(self)) {
                turnChanged.awaitUninterruptibly();
            }
            turnBegun |= turn == self;
        });
    }

    /** Lets the queued thread at {@code index} run until it awaits or ends. */
    void giveTurn(int index) {
        change(() -> {
            if (index >= queued.size()) {
                return;
            }
            turn = queued.remove(index);
            turnBegun = false;
            turnChanged.signalAll();
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (turn != null) {
                if (turn == driver) {
                    turnChanged.awaitUninterruptibly();
                } else if (!awaitChange(deadline - System.nanoTime())) {
                    turn = null;
                }
            }
        });
    }

    /** Returns how many threads are waiting for a turn. */
    int queued() {
        lock.lock();
        try {
            return queued.size();
        } finally {
            lock.unlock();
        }
    }

    Held held() {
        lock.lock();
        try {
            if (holds.isEmpty()) {
                return Held.BY_NOBODY;
            }
            return holds.containsKey(driver) ? Held.BY_THE_TEST : Held.BY_OTHER_THREADS;
        } finally {
            lock.unlock();
        }
    }

    /** Returns a number that grows whenever a thread starts or stops. */
    long changes() {
        return changes;
    }

    private Thread principal(Thread thread) {
        return driver != null && standIns.contains(thread) ? driver : thread;
    }

    @SuppressWarnings("WaitNotInLoop") // the caller loops
    private boolean awaitChange(long nanos) {
        try {
            return turnChanged.awaitNanos(nanos) > 0;
        } catch (InterruptedException _) {
            return true; // an interrupt of a worker is meant for no task, and the worker would clear it too
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    private void change(Runnable action) {
        lock.lock();
        try {
            changes++;
            action.run();
            turnChanged.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
