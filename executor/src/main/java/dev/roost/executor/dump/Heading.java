package dev.roost.executor.dump;

import org.jspecify.annotations.Nullable;

/**
 * What an entry of a dump is.
 *
 * @param kind task, scope, thread and so on
 * @param name the name that its user gave it
 * @param state what it is doing
 * @param cancelled whether it has been cancelled, and so is on its way out
 * @param forkedAt for a task, where it was forked
 */
public record Heading(
        String kind,
        @Nullable String name,
        String state,
        boolean cancelled,
        @Nullable String forkedAt) {
    /** The kind of a task. */
    public static final String TASK = "task";
}
