package dev.roost.executor.spi;

/** Picks the task that a worker runs next, in place of the scheduler's own policy. */
@FunctionalInterface
public interface TaskOrder {
    /** Returns which of the {@code runnable} tasks to run, from 0 (queued first) up. Called on the worker. */
    int next(int runnable);
}
