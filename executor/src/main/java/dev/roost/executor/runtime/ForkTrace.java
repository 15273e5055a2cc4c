package dev.roost.executor.runtime;

import dev.roost.executor.scheduler.Recorder;
import dev.roost.executor.scheduler.Scheduler;
import dev.roost.executor.scheduler.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes the stack trace of a task's failure go on, past the worker that happened to run it, to where it was forked. Each
 * task that passes the failure on adds its own place.
 */
final class ForkTrace {
    /** Bounds the trace of an exception that many tasks share, or that has come up a long chain of them. */
    private static final int MAX_FORKS = 16;

    /** In a class of their own, so that a failure to set them up stays within {@link #record}. */
    private static final class Shapes {
        static final StackTraceElement BOUNDARY =
                new StackTraceElement("dev.roost.scope.Scope", "fork", "task boundary", -1);
        static final Pattern SITE = Pattern.compile("([^(]+)\\.([^.(]+)\\((.*?)(?::(\\d{1,9}))?\\)");
    }

    private ForkTrace() {}

    /** Notes that {@code task}, which still has its future, has ended with {@code failure}. Never throws. */
    static void record(Fiber<?> task, Throwable failure) {
        try {
            TaskLabel label = TaskLabel.of(task);
            String site = label.site() != null ? label.site() : blockOf(task);
            if (site != null && !isOwn(site) && !(task.group instanceof LocalRuntime.Sole)) {
                append(failure, site);
            }
            if (Recorder.exists()) {
                TaskFailedEvent.emit(label.name(), site, failure);
            }
        } catch (Throwable thrown) {
            Scheduler.report("Cannot note where a failed task was forked", thrown);
        }
    }

    /** Such a place would tell a user nothing, and reading a trace is slow for a server whose clients reset. */
    private static boolean isOwn(String site) {
        return site.startsWith("dev.roost.io.") || site.startsWith("dev.roost.sync.");
    }

    /** Code that was not woven gives no site, but the block that it forked is mostly written right there. */
    private static @Nullable String blockOf(Fiber<?> task) {
        Chain chain = new Chain();
        chain.follow(task.future());
        return chain.lines.stream()
                .filter(line -> line.startsWith(Frames.AT))
                .map(line -> line.substring(Frames.AT.length()))
                .findFirst()
                .orElse(null);
    }

    private static void append(Throwable failure, String site) {
        Matcher parts = Shapes.SITE.matcher(site);
        if (!parts.matches()) {
            return;
        }
        int line = parts.group(4) == null ? -1 : Integer.parseInt(parts.group(4));
        var fork =
                List.of(Shapes.BOUNDARY, new StackTraceElement(parts.group(1), parts.group(2), parts.group(3), line));
        synchronized (failure) {
            List<StackTraceElement> trace = Arrays.asList(failure.getStackTrace());
            if (!trace.isEmpty() // an exception that was made with no trace wants none
                    && Collections.frequency(trace, Shapes.BOUNDARY) < MAX_FORKS
                    && Collections.indexOfSubList(trace, fork) < 0) {
                List<StackTraceElement> longer = withoutWorker(trace);
                longer.addAll(fork);
                failure.setStackTrace(longer.toArray(StackTraceElement[]::new));
            }
        }
    }

    /** Drops the frames with which a worker got to the user's code, and keeps those in which that code failed. */
    private static List<StackTraceElement> withoutWorker(List<StackTraceElement> trace) {
        if (!trace.getLast().getClassName().equals(Worker.class.getName())) {
            return new ArrayList<>(trace);
        }
        List<StackTraceElement> kept = new ArrayList<>();
        boolean inUserCode = false;
        for (StackTraceElement frame : trace) {
            boolean own = Frames.isOwn(frame);
            inUserCode |= !own;
            if (!own || !inUserCode) {
                kept.add(frame);
            }
        }
        return kept;
    }
}
