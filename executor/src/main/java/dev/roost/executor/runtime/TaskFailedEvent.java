package dev.roost.executor.runtime;

import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** The JFR event for a task's real failure. It leaves out the message, which may hold what a recording must not. */
@Name("dev.roost.TaskFailed")
@Label("Task Failed")
@Category("Roost")
@StackTrace(false)
final class TaskFailedEvent extends Event {
    final @Nullable String task;
    final @Nullable String forkedAt;
    final Class<?> failure;

    private TaskFailedEvent(@Nullable String task, @Nullable String forkedAt, Class<?> failure) {
        this.task = task;
        this.forkedAt = forkedAt;
        this.failure = failure;
    }

    /** Call this only if there is a recorder, since loading an event class starts JFR's machinery. */
    static void emit(@Nullable String task, @Nullable String forkedAt, Throwable failure) {
        new TaskFailedEvent(task, forkedAt, failure.getClass()).commit();
    }
}
