package dev.roost.executor.runtime;

import org.jspecify.annotations.Nullable;

/** A task's name and fork site. Only a task that was named has one of these: the others hold just the site. */
record TaskLabel(@Nullable String name, @Nullable String site) {
    /** Reads {@link Fiber#label}. */
    static TaskLabel of(Fiber<?> fiber) {
        Object label = fiber.label;
        return label instanceof TaskLabel full ? full : new TaskLabel(null, (String) label);
    }

    /** Says which task this is, to one that waits for it. */
    String reference() {
        return name != null ? "task \"" + name + '"' : site != null ? "task forked at " + site : "task";
    }
}
