package dev.roost.executor.scheduler;

import java.util.ArrayList;
import java.util.List;

/** The sums of what a scheduler's threads have counted, each in plain fields of its own. */
public record Counters(
        long started,
        long ended,
        long failed,
        List<Integer> queued,
        long polls,
        long steals,
        long stalls,
        long timers) {
    /** Reads them, as they happen to be. */
    public static Counters of(Scheduler scheduler) {
        long ended = 0;
        long failed = 0;
        for (Worker worker : scheduler.workers) {
            failed += worker.failed;
            ended += worker.ended;
        }
        long started = 0;
        long polls = 0;
        long steals = 0;
        long timers = 0;
        List<Integer> queued = new ArrayList<>();
        for (Worker worker : scheduler.workers) {
            started += worker.started;
            polls += worker.polls;
            steals += worker.steals();
            timers += worker.timers.size();
            queued.add(worker.queue.size());
        }
        return new Counters(
                Math.max(started, ended), ended, failed, queued, polls, steals, scheduler.monitor.stalls, timers);
    }
}
