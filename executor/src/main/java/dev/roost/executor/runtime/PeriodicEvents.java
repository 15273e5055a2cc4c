package dev.roost.executor.runtime;

import dev.roost.executor.Metrics;
import jdk.jfr.Category;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;

/** The JFR events that a recording asks a runtime for. Until there is a recorder this only listens for one. */
final class PeriodicEvents implements FlightRecorderListener {
    private final LocalRuntime runtime;
    private final Runnable statistics = this::emitStatistics;
    private final Runnable tree = this::emitTree;
    private volatile boolean stopped; // stop() sets it and then unhooks; the listener hooks and then reads it

    private PeriodicEvents(LocalRuntime runtime) {
        this.runtime = runtime;
    }

    static PeriodicEvents start(LocalRuntime runtime) {
        PeriodicEvents events = new PeriodicEvents(runtime);
        FlightRecorder.addListener(events);
        return events;
    }

    @Override
    public void recorderInitialized(FlightRecorder recorder) {
        FlightRecorder.addPeriodicEvent(Statistics.class, statistics);
        FlightRecorder.addPeriodicEvent(TaskTree.class, tree);
        if (stopped) {
            stop();
        }
    }

    void stop() {
        stopped = true;
        FlightRecorder.removeListener(this);
        if (FlightRecorder.isInitialized()) {
            FlightRecorder.removePeriodicEvent(statistics);
            FlightRecorder.removePeriodicEvent(tree);
        }
    }

    private void emitStatistics() {
        new Statistics(runtime.scheduler.name(), runtime.metrics()).commit();
    }

    private void emitTree() {
        new TaskTree(Survey.dump(runtime).toText()).commit();
    }

    @Name("dev.roost.Statistics")
    @Label("Runtime Statistics")
    @Category("Roost")
    @Period("1 s")
    @StackTrace(false)
    static final class Statistics extends Event {
        final String runtime;
        final long liveTasks;
        final long endedTasks;
        final long failedTasks;
        final long queuedTasks;
        final long polls;
        final long steals;
        final long stalls;
        final long timers;
        final long sockets;
        final long blockingCalls;

        Statistics(String runtime, Metrics metrics) {
            this.runtime = runtime;
            liveTasks = metrics.liveTasks();
            endedTasks = metrics.endedTasks();
            failedTasks = metrics.failedTasks();
            queuedTasks = metrics.queuedTasks();
            polls = metrics.polls();
            steals = metrics.steals();
            stalls = metrics.stalls();
            timers = metrics.timers();
            sockets = metrics.sockets();
            blockingCalls = metrics.blockingCalls();
        }
    }

    @Name("dev.roost.TaskTree")
    @Label("Task Tree")
    @Category("Roost")
    @Period("endChunk")
    @Enabled(false)
    @StackTrace(false)
    static final class TaskTree extends Event {
        final String tree;

        TaskTree(String tree) {
            this.tree = tree;
        }
    }
}
