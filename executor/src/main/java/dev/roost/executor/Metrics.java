package dev.roost.executor;

import java.util.List;

/**
 * A runtime's counters, read one after another while it runs. Totals count from its start.
 *
 * @param liveTasks tasks that have had their first poll and have not ended
 * @param endedTasks the total of tasks that have ended, in any way
 * @param failedTasks the total of those that ended with a real failure, which cancellation is not
 * @param queueDepths for each worker, how many tasks are waiting for it to poll them
 * @param polls the total of polls of tasks
 * @param steals the total of tasks that an idle worker took from another's queue
 * @param stalls the total of times that a task was logged for holding its worker
 * @param timers sleeps and timeouts that are set
 * @param sockets sockets that are open
 * @param blockingCalls {@linkplain Async#blocking blocking work} that is under way
 */
public record Metrics(
        long liveTasks,
        long endedTasks,
        long failedTasks,
        List<Integer> queueDepths,
        long polls,
        long steals,
        long stalls,
        long timers,
        long sockets,
        long blockingCalls) {
    /** Creates metrics, with a copy of the list. */
    public Metrics {
        queueDepths = List.copyOf(queueDepths);
    }

    /** Returns the sum of the queue depths. */
    public long queuedTasks() {
        return queueDepths.stream().mapToLong(Integer::longValue).sum();
    }
}
