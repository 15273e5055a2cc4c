package dev.roost.testkit;

import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import dev.roost.executor.spi.Clock;
import dev.roost.executor.spi.TaskOrder;
import dev.roost.testkit.Holders.Held;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The clock of a runtime with one worker. Only that worker moves the time, when it has run out of
 * tasks; others wake it to look again.
 */
final class VirtualClock implements Clock {
    private static final long NEVER = Long.MAX_VALUE;
    private static final long END_OF_TIME = Duration.ofDays(100 * 365).toNanos();
    private static final long PATIENCE_NANOS = Holders.PATIENCE.toNanos();
    private static final long SOCKET_PATIENCE_NANOS = Duration.ofSeconds(1).toNanos();
    private static final long SOCKET_SETTLING_NANOS = Duration.ofMillis(50).toNanos();

    final Holders holders;

    private final AtomicLong time; // set by the worker
    private final Sockets sockets;
    private final @Nullable Schedule schedule;
    private final List<Lull> lulls = new CopyOnWriteArrayList<>();
    private volatile @Nullable Sleeper worker;
    private volatile long tasksRun; // written by the worker
    private volatile long stuckAt = -1; // likewise: the activity() at which nothing was left that could happen
    private volatile boolean stopped;

    // Owned by the worker: the last activity that it saw, and when that was, in real and in virtual time.
    private long seenActivity = -1;
    private long quietSince;
    private long quietFrom;

    /** With a {@code schedule}, threads take turns. */
    VirtualClock(AtomicLong time, Sockets sockets, @Nullable Schedule schedule) {
        this.time = time;
        this.sockets = sockets;
        this.schedule = schedule;
        this.holders = schedule != null ? schedule.holders : new Holders(false);
    }

    @Override
    public long nanoTime() {
        return time.get();
    }

    @Override
    public void attach(Sleeper sleeper) {
        worker = sleeper;
    }

    @Override
    public void hold(Thread thread) {
        holders.hold(thread);
        if (schedule != null) {
            wakeWorker();
        }
    }

    @Override
    public void release(Thread thread) {
        holders.release(thread);
        wakeWorker();
    }

    @Override
    public void awaitTurn() {
        if (schedule != null) {
            holders.awaitTurn();
        }
    }

    /** Returns the runtime's order: the schedule's, or else first come, first served. */
    TaskOrder order() {
        if (schedule == null) {
            return _ -> counted(0);
        }
        Schedule seeded = schedule;
        return new TaskOrder.Preemptive() {
            @Override
            public int next(int runnable) {
                return counted(seeded.nextTask(runnable));
            }

            @Override
            public boolean preempt() {
                return seeded.preempt();
            }
        };
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    private int counted(int task) {
        tasksRun++;
        return task;
    }

    @Override
    public long idle(long untilTimer, Sleeper sleeper) {
        if (schedule != null && schedule.runThread()) {
            return 0;
        }
        long now = nanoTime();
        // In this order: a thread wakes the worker before it lets go, and the activity must be no newer than both.
        long activity = activity();
        Held held = holders.held();
        long due = Math.min(untilTimer > END_OF_TIME - now ? NEVER : now + untilTimer, sockets.nextEvent());
        if (!sleeper.isAsleep() || due <= now) {
            return 0;
        }
        if (held == Held.BY_THE_TEST || stopped) {
            return NEVER;
        }
        if (activity != seenActivity) {
            seenActivity = activity;
            quietSince = System.nanoTime();
            quietFrom = now;
        }
        Lull lull =
                lulls.stream().min(Comparator.comparingLong(it -> it.at(due))).orElse(null);
        long target = lull == null ? due : Math.min(due, lull.at(due));
        long wait = realWait(held, target, lull != null);
        long waited = System.nanoTime() - quietSince;
        if (waited < wait) {
            return wait == NEVER ? NEVER : wait - waited;
        }
        if (target == NEVER) {
            stuckAt = activity;
            return NEVER;
        }
        if (lull != null && target <= now) {
            lull.arrive();
        } else {
            time.set(target);
        }
        return 0;
    }

    /** Returns for how much real time all must have been quiet before the clock may move to {@code target}. */
    private long realWait(Held held, long target, boolean byHand) {
        boolean listening = sockets.mayHearFromOutside();
        if (target == NEVER) {
            // A thread that the runtime knows nothing of may still complete a promise.
            return held != Held.BY_NOBODY || listening ? NEVER : PATIENCE_NANOS;
        }
        long distance = target - quietFrom;
        if (held != Held.BY_NOBODY) {
            return byHand ? PATIENCE_NANOS : PATIENCE_NANOS + distance;
        }
        if (listening) {
            return byHand ? SOCKET_SETTLING_NANOS : Math.min(distance, SOCKET_PATIENCE_NANOS);
        }
        return 0;
    }

    /** Tells whether nothing is left that could happen. */
    boolean isStuck() {
        return stuckAt == activity();
    }

    /** Stops the time for good, so that tasks which could not be ended do not race through it for ever. */
    void stop() {
        stopped = true;
        holders.stopTurns();
    }

    /** Returns a future that ends once {@code nanos} have passed and nothing can run without more time passing. */
    Future<@Nullable Void> lullAfter(long nanos) {
        long now = nanoTime();
        if (nanos > END_OF_TIME - now) {
            throw new IllegalArgumentException("Virtual time ends after 100 years. Advance it by less.");
        }
        long end = now + nanos;
        return new Lull(_ -> end);
    }

    /** Returns a future that ends at the first lull after the next timer, or at once if there is no timer. */
    Future<@Nullable Void> lullAfterNextTimer() {
        long before = tasksRun;
        return new Lull(due -> tasksRun == before && due != NEVER ? due : nanoTime());
    }

    /** Returns a future that ends once nothing can run and no timer is set. */
    Future<@Nullable Void> lastLull() {
        return new Lull(due -> due != NEVER ? due : nanoTime());
    }

    private long activity() {
        return tasksRun + holders.changes();
    }

    private void wakeWorker() {
        Sleeper sleeper = worker;
        if (sleeper != null) {
            sleeper.wake();
        }
    }

    /** A wait for a moment when nothing can run. */
    private final class Lull extends Operation<@Nullable Void> {
        private final LongUnaryOperator end;
        private @Nullable Waker waker; // published by the list of lulls
        private volatile boolean arrived;

        Lull(LongUnaryOperator end) {
            this.end = end;
        }

        /** Returns when it can end at the soonest, if the next timer is {@code due}. */
        long at(long due) {
            return end.applyAsLong(due);
        }

        @SuppressWarnings("NullAway") // it is listed, so it has a waker
        void arrive() {
            lulls.remove(this);
            arrived = true;
            waker.wake();
        }

        @Override
        protected Poll<@Nullable Void> attempt(Context cx) {
            if (waker == null) {
                waker = cx.waker();
                lulls.add(this);
            }
            return arrived ? Poll.done() : Poll.pending();
        }

        @Override
        protected Poll<@Nullable Void> abandon() {
            lulls.remove(this);
            return Poll.pending();
        }
    }
}
