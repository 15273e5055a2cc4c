package dev.roost.executor.scheduler;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A thread that watches the workers while any is awake. For one that is stuck in a job, it fires its timers, polls its
 * reactor, hands its queue to another worker, and in the end logs where it is stuck.
 */
final class Monitor extends Thread {
    private static final long TICK_NANOS = 5_000_000;
    private static final long RELIEF_TICK_NANOS = 1_000_000;
    private static final long REPORT_NANOS = 500_000_000;
    private static final long SETTLE_NANOS = 1_000_000_000;
    private static final int QUIET_TICKS = 4;

    private final Scheduler scheduler;
    private final Parker parker = new Parker(this);
    private final Ring loot = new Ring();

    // By worker, and owned by this thread.
    private final long[] polls;
    private final long[] rounds;
    private final long[] stuckNanos; // a sum of ticks, so that a pause of the whole JVM does not count

    @Nullable
    Owner owner; // published by starting this thread

    long stalls; // owned by this thread; a hint to others
    private long born; // these two are owned by this thread
    private boolean settled;

    Monitor(Scheduler scheduler, String name) {
        super(null, null, name, 0, false);
        setDaemon(true);
        this.scheduler = scheduler;
        polls = new long[scheduler.workers.length];
        rounds = new long[polls.length];
        stuckNanos = new long[polls.length];
    }

    /** Says that a worker is awake. */
    void watch() {
        parker.wake();
    }

    /** Makes it see that the scheduler has stopped, and tells whether there is a thread to wait for. */
    boolean dismiss() {
        boolean started = parker.wakeIfStarted();
        LockSupport.unpark(this);
        return started;
    }

    @Override
    public void run() {
        String message = "The monitor failed, and goes on"; // the first use of a literal takes memory
        born = System.nanoTime();
        long tick = TICK_NANOS;
        for (int quiet = 0; !scheduler.isStopped(); ) {
            LockSupport.parkNanos(this, tick);
            Thread.interrupted();
            try {
                quiet = observe(tick) ? 0 : quiet + 1;
                tick = relieve() ? RELIEF_TICK_NANOS : TICK_NANOS;
                recover();
                if (untilSettled() == 0 && !scheduler.isStopped()) {
                    settled = true;
                    requireNonNull(owner).settled();
                }
            } catch (Throwable failure) {
                Scheduler.report(message, failure);
            }
            if (quiet >= QUIET_TICKS) {
                sleep();
                quiet = 0;
            }
        }
    }

    /** Notes each worker's progress over the last tick, and tells whether any was at work. */
    private boolean observe(long tick) {
        boolean active = false;
        for (int i = 0; i < polls.length; i++) {
            Worker worker = scheduler.workers[i];
            boolean awake = !worker.parker.isAsleep();
            active |= awake || worker.polls != polls[i];
            if (awake && worker.rounds == rounds[i] && scheduler.runsOnRealTime()) {
                worker.overdue = true;
            }
            long before = stuckNanos[i];
            stuckNanos[i] = awake && worker.polls == polls[i] && worker.current() != null ? before + tick : 0;
            if (before < REPORT_NANOS && stuckNanos[i] >= REPORT_NANOS) {
                report(worker);
            }
            polls[i] = worker.polls;
            rounds[i] = worker.rounds;
            if (worker.queue.size() > 0) {
                scheduler.scout.call();
            }
        }
        return active;
    }

    /** Does the stuck workers' chores, and tells whether there are any with a colleague left to run their tasks. */
    private boolean relieve() {
        if (scheduler.order != null) {
            return false;
        }
        Worker free = null;
        boolean anyStuck = false;
        for (int i = 0; i < polls.length; i++) {
            Worker worker = scheduler.workers[i];
            if (stuckNanos[i] > 0) {
                anyStuck = true;
                worker.fireTimers(scheduler.now());
                worker.parker.pollNow();
            } else if (free == null || worker.queue.size() < free.queue.size()) {
                free = worker;
            }
        }
        if (!anyStuck || free == null) {
            return false;
        }
        for (int i = 0; i < polls.length; i++) {
            if (stuckNanos[i] > 0 && scheduler.workers[i].queue.size() > 0) {
                free.queue.addAll(scheduler.workers[i].queue.steal(true, loot));
                free.parker.wake();
            }
        }
        return true;
    }

    private void sleep() {
        parker.announce();
        boolean needed = scheduler.isStopped() || scheduler.shaken;
        for (Worker worker : scheduler.workers) {
            needed |= !worker.parker.isAsleep();
        }
        if (!needed) {
            parker.sleep(untilSettled());
        }
        parker.rise();
    }

    private void recover() {
        try {
            if (!scheduler.shaken) {
                Reserve.refill();
                return;
            }
            scheduler.shaken = false;
            for (Worker worker : scheduler.workers) {
                worker.parker.wake();
            }
            requireNonNull(owner).recover();
        } catch (OutOfMemoryError _) {
            Reserve.makeRoom();
            scheduler.shaken = true;
        }
    }

    private long untilSettled() {
        return settled ? Long.MAX_VALUE : Math.max(0, SETTLE_NANOS - (System.nanoTime() - born));
    }

    private void report(Worker worker) {
        Throwable where = new Throwable("The stack of " + worker.getName());
        where.setStackTrace(worker.getStackTrace());
        if (Recorder.exists()) {
            WorkerBlockedEvent.emit(worker, where.getStackTrace());
        }
        stalls++; // only now, so that whoever sees the count finds the event
        LoggerFactory.getLogger(Monitor.class)
                .warn(
                        "A task has held {} for {} ms without suspending. Move blocking calls into Async.blocking,"
                                + " and await yieldNow() in long loops.",
                        worker.getName(),
                        REPORT_NANOS / 1_000_000,
                        where);
    }
}
