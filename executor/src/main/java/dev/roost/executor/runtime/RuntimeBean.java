package dev.roost.executor.runtime;

import dev.roost.executor.Roost;
import dev.roost.executor.RoostMXBean;
import java.util.List;

/** The implementation of {@link RoostMXBean}. */
record RuntimeBean(Roost runtime) implements RoostMXBean {
    @Override
    public long getLiveTasks() {
        return runtime.metrics().liveTasks();
    }

    @Override
    public long getEndedTasks() {
        return runtime.metrics().endedTasks();
    }

    @Override
    public long getFailedTasks() {
        return runtime.metrics().failedTasks();
    }

    @Override
    public long getQueuedTasks() {
        return runtime.metrics().queuedTasks();
    }

    @Override
    public List<Integer> getQueueDepths() {
        return runtime.metrics().queueDepths();
    }

    @Override
    public long getPolls() {
        return runtime.metrics().polls();
    }

    @Override
    public long getSteals() {
        return runtime.metrics().steals();
    }

    @Override
    public long getStalls() {
        return runtime.metrics().stalls();
    }

    @Override
    public long getTimers() {
        return runtime.metrics().timers();
    }

    @Override
    public long getSockets() {
        return runtime.metrics().sockets();
    }

    @Override
    public long getBlockingCalls() {
        return runtime.metrics().blockingCalls();
    }

    @Override
    public String dumpTasks() {
        return Survey.dump(runtime).toText();
    }

    @Override
    public String dumpTasksAsJson() {
        return Survey.dump(runtime).toJson();
    }
}
