package dev.roost.executor.scheduler;

import java.util.Arrays;
import java.util.stream.Collectors;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** The JFR event for a task that has held its worker for too long. */
@Name("dev.roost.WorkerBlocked")
@Label("Worker Blocked")
@Category("Roost")
@StackTrace(false)
final class WorkerBlockedEvent extends Event {
    final Thread worker;
    final String stack; // JFR's own stack traces can only be of the thread that commits

    private WorkerBlockedEvent(Thread worker, String stack) {
        this.worker = worker;
        this.stack = stack;
    }

    /** Call this only if there is a recorder, since loading an event class starts JFR's machinery. */
    static void emit(Thread worker, StackTraceElement[] stack) {
        String text = Arrays.stream(stack).map(String::valueOf).collect(Collectors.joining("\n"));
        new WorkerBlockedEvent(worker, text).commit();
    }
}
