package dev.roost.executor.spi;

/** Picks the task that a worker runs next, in place of the scheduler's own policy. */
@FunctionalInterface
public interface TaskOrder {
    /** Returns which of the {@code runnable} tasks to run, from 0 (queued first) up. Called on the worker. */
    int next(int runnable);

    /** An order that also decides when a task has run for long enough, in place of the budget of each poll. */
    interface Preemptive extends TaskOrder {
        /**
         * Called at every {@linkplain dev.roost.executor.Context#checkpoint checkpoint}, on the thread that is polling.
         *
         * @return true to make the task yield. As with a budget, the first few steps of a region go ahead regardless.
         */
        boolean preempt();
    }
}
