package dev.roost.executor;

import java.util.List;

/** A runtime as JMX shows it, under a name like {@code dev.roost:type=Runtime,name=roost-1}. */
public interface RoostMXBean {
    /** Returns {@link Metrics#liveTasks()}. */
    long getLiveTasks();

    /** Returns {@link Metrics#endedTasks()}. */
    long getEndedTasks();

    /** Returns {@link Metrics#failedTasks()}. */
    long getFailedTasks();

    /** Returns {@link Metrics#queuedTasks()}. */
    long getQueuedTasks();

    /** Returns {@link Metrics#queueDepths()}. */
    List<Integer> getQueueDepths();

    /** Returns {@link Metrics#polls()}. */
    long getPolls();

    /** Returns {@link Metrics#steals()}. */
    long getSteals();

    /** Returns {@link Metrics#stalls()}. */
    long getStalls();

    /** Returns {@link Metrics#timers()}. */
    long getTimers();

    /** Returns {@link Metrics#sockets()}. */
    long getSockets();

    /** Returns {@link Metrics#blockingCalls()}. */
    long getBlockingCalls();

    /** Returns the live task tree as text. */
    String dumpTasks();

    /** Returns the live task tree as JSON. */
    String dumpTasksAsJson();
}
