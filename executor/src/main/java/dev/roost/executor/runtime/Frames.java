package dev.roost.executor.runtime;

import java.util.Arrays;
import java.util.List;

/** Picks from a stack the frames that tell a user something. */
final class Frames {
    /** Starts a line of a dump that is a place in the code. */
    static final String AT = "at ";

    private static final int SHOWN = 12;
    private static final List<String> OWN_PACKAGES = List.of(
            "dev.roost.executor",
            "dev.roost.executor.runtime",
            "dev.roost.executor.scheduler",
            "dev.roost.executor.support",
            "dev.roost.scope");

    private Frames() {}

    /** Tells whether {@code frame} is the runtime's own. */
    static boolean isOwn(StackTraceElement frame) {
        String type = frame.getClassName();
        return OWN_PACKAGES.contains(type.substring(0, Math.max(0, type.lastIndexOf('.'))));
    }

    /** Returns the line of a dump for the call with which {@code thread} is blocked in an await, if it still is. */
    static List<String> ofAwait(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .dropWhile(frame -> !isOwn(frame))
                .filter(frame -> !isOwn(frame))
                .limit(1)
                .map(Frames::line)
                .toList();
    }

    /** Returns the lines of a dump for the innermost calls of {@code thread}, outermost first. */
    static List<String> ofRunning(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .filter(frame -> !isOwn(frame))
                .limit(SHOWN)
                .map(Frames::line)
                .toList()
                .reversed();
    }

    private static String line(StackTraceElement frame) {
        return AT
                + new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }
}
