package dev.roost.executor.scheduler;

import dev.roost.executor.spi.TaskOrder;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs jobs in rounds. Between rounds it fires timers and polls its reactor. The number of jobs in a round
 * adapts so that one lasts about 100 microseconds: long enough to hide those costs, short enough to be punctual.
 */
public final class Worker extends Thread {
    private static final long STACK_BYTES = 32L << 20; // address space: only what deep await chains touch is memory
    private static final long ROUND_NANOS = 100_000;
    private static final int MAX_ROUND = 1024;

    final RunQueue queue = new RunQueue();
    final TimerWheel timers = new TimerWheel();
    final Parker parker = new Parker(this);
    private final Scheduler scheduler;
    private final Thief thief;

    // Owned by this thread. Others read some of them, as hints.
    long polls;
    long rounds;
    int unserved; // about how many of the jobs that the reactor last woke have yet to run
    private @Nullable Job current;
    private boolean yielding;
    private @Nullable Runnable deferred;
    private int quota = 16;

    /** How many tasks it has polled for the first time. Only this thread writes it, as with the next two. */
    public long started;

    /** How many tasks have ended on it. */
    public long ended;

    /** How many of those have failed. */
    public long failed;

    volatile boolean overdue; // set by the monitor, to end a round that turned out to be slow

    Worker(Scheduler scheduler, String name) {
        super(null, null, name, STACK_BYTES, false);
        setDaemon(true);
        this.scheduler = scheduler;
        this.thief = new Thief(this, scheduler);
    }

    /** Returns the job that is running, if any. */
    public @Nullable Job current() {
        return current;
    }

    /** Says that the running job has ended, so what it wakes from here on needs no other worker to get going. */
    public void release() {
        current = null;
    }

    /** Returns a guess at the job that will run next. */
    public @Nullable Object upcoming() {
        return queue.peek();
    }

    /** Notes that the running job has woken itself. */
    public void requeueCurrent() {
        yielding = true;
    }

    /** Tells whether the running job has woken itself. */
    public boolean isYielding() {
        return yielding;
    }

    /** Returns what {@link #defer} left, if it has not run yet. */
    public @Nullable Runnable deferred() {
        return deferred;
    }

    /** Leaves {@code chore} to run by the end of this round. The last one must have run. */
    public void defer(Runnable chore) {
        deferred = chore;
    }

    /** Runs the deferred chore now, if there is one. */
    public void runDeferred() {
        Runnable chore = deferred;
        if (chore != null) {
            deferred = null;
            chore.run();
        }
    }

    @Override
    public void run() {
        String message = "A worker failed outside its tasks, and goes on"; // the first use of a literal takes memory
        afterSleep();
        while (!scheduler.isStopped()) {
            try {
                cycle();
            } catch (Throwable failure) {
                if (current != null) {
                    current.dropped();
                }
                current = null;
                scheduler.shaken = true;
                Scheduler.report(message, failure);
            }
        }
    }

    boolean belongsTo(Scheduler owner) {
        return scheduler == owner;
    }

    long steals() {
        return thief.steals;
    }

    private void cycle() {
        long start = scheduler.now();
        int ran = runRound(start);
        long end = ran == 0 ? start : scheduler.now();
        adaptQuota(ran, end - start);
        unserved = Math.max(0, unserved - ran);
        if (queue.size() > 0 || thief.steal()) {
            thief.stopScouting();
            if (unserved == 0) { // further events would only wait in line, and go cold there
                parker.pollNow();
            }
        } else {
            unserved = 0;
            sleep();
        }
    }

    private int runRound(long now) {
        rounds++;
        TaskOrder order = scheduler.order;
        if (order != null) {
            fireTimers(now);
            Job job = queue.pick(order);
            finishRound(job == null ? null : run(job));
            return 1;
        }
        // The head of the line is taken first, so that a stream of timers, which run next, cannot starve it.
        Job job = queue.next(null);
        fireTimers(now);
        if (job == null && (job = queue.next(null)) == null) {
            return 0;
        }
        thief.stopScouting();
        if (queue.size() > 0) {
            scheduler.scout.call();
        }
        Job yielded = null;
        int ran = 0;
        while (job != null) {
            yielded = run(job);
            if (++ran == quota || overdue) {
                break;
            }
            job = queue.next(yielded);
            yielded = null;
        }
        finishRound(yielded);
        return ran;
    }

    /** Returns the job if it is to be queued again. */
    private @Nullable Job run(Job job) {
        current = job;
        yielding = false;
        polls++;
        boolean again = job.run(this);
        current = null;
        Thread.interrupted(); // an interrupt that one task left must not reach the next
        return again ? job : null;
    }

    private void finishRound(@Nullable Job yielded) {
        queue.endRound(yielded);
        runDeferred();
        if (overdue) {
            overdue = false;
        }
    }

    private void adaptQuota(int ran, long nanos) {
        if (nanos > ROUND_NANOS) {
            quota = Math.clamp(ran * ROUND_NANOS / nanos, 1, quota);
        } else if (ran == quota) {
            quota = Math.min(quota * 2, MAX_ROUND);
        }
    }

    void fireTimers(long now) {
        if (timers.size() > 0) {
            for (Timer due = timers.takeDue(now); due != null; due = timers.takeDue(now)) {
                due.fire();
            }
        }
    }

    void sleep() {
        Thread.interrupted();
        parker.announce();
        try {
            long nap = thief.napLimit();
            if (queue.settle() && !scheduler.isStopped()) {
                long deadline = timers.nextDeadline();
                long untilTimer = deadline == TimerWheel.NEVER ? deadline : Math.max(0, deadline - scheduler.now());
                parker.sleep(Math.min(nap, scheduler.clock.idle(untilTimer, parker)));
            } else {
                parker.sleep(0);
            }
        } finally {
            afterSleep();
        }
    }

    private void afterSleep() {
        if (parker.rise()) {
            thief.startScouting();
        }
        scheduler.monitor.watch();
    }
}
