package dev.roost.executor.scheduler;

import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How one worker, when it has nothing to do, takes jobs from the others. All fields belong to that worker.
 *
 * <p>Moving a job to another processor costs more than running a small one, and tasks that talk to each other are much
 * faster on one. So a thief watches its victim for a moment first, and steals only if jobs are really kept waiting.
 */
final class Thief {
    private static final long PATIENCE_NANOS = 8_000;
    private static final long NAP_NANOS = 100_000;
    private static final int LONG_LINE = 8;
    private static final int FEW_VICTIMS = 4;

    private final Worker self;
    private final Scheduler scheduler;
    private final Ring loot = new Ring();
    private boolean scouting;
    private long pollsSeen;
    long steals;

    Thief(Worker self, Scheduler scheduler) {
        this.self = self;
        this.scheduler = scheduler;
    }

    void startScouting() {
        scouting = true;
    }

    void stopScouting() {
        if (scouting) {
            scouting = false;
            scheduler.scout.resign();
        }
    }

    /** Tries to fill the worker's queue from another's. The scout tries them all, and others a few. */
    boolean steal() {
        Worker[] workers = scheduler.workers;
        if (workers.length == 1) {
            return false;
        }
        int first = ThreadLocalRandom.current().nextInt(workers.length);
        int count = scouting ? workers.length : Math.min(workers.length, FEW_VICTIMS);
        for (int i = 0; i < count; i++) {
            Worker victim = workers[(first + i) % workers.length];
            if (victim != self && victim.queue.size() > 0 && keepsJobsWaiting(victim) && rob(victim)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns how long the worker may sleep. The scout only naps while others are getting through jobs, since they will
     * not call while it has the role. Call this after announcing the sleep.
     */
    long napLimit() {
        if (scouting) {
            long before = pollsSeen;
            pollsSeen = othersPolls();
            if (pollsSeen != before) {
                return NAP_NANOS;
            }
            stopScouting();
            return othersHaveJobs() ? NAP_NANOS : Long.MAX_VALUE;
        }
        scheduler.scout.offer();
        return Long.MAX_VALUE;
    }

    private boolean keepsJobsWaiting(Worker victim) {
        long polls = victim.polls;
        boolean longLine = victim.queue.backlog() >= LONG_LINE;
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE_NANOS; ) {
            VarHandle.acquireFence();
            if (!longLine && victim.polls != polls) {
                return false;
            }
            Thread.onSpinWait();
        }
        return victim.polls == polls || victim.queue.backlog() >= LONG_LINE;
    }

    private boolean rob(Worker victim) {
        if (victim.queue.steal(false, loot).size() == 0) {
            return false;
        }
        steals += loot.size();
        self.queue.addAll(loot);
        stopScouting();
        scheduler.scout.call(); // there may be more where that came from
        return true;
    }

    private long othersPolls() {
        long sum = 0;
        for (Worker worker : scheduler.workers) {
            sum += worker == self ? 0 : worker.polls;
        }
        return sum;
    }

    private boolean othersHaveJobs() {
        for (Worker worker : scheduler.workers) {
            if (worker.queue.size() > 0) {
                return true;
            }
        }
        return false;
    }
}
