package dev.roost.scope;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.executor.dump.Dump;
import dev.roost.executor.runtime.Survey;

/**
 * A snapshot of a runtime's live tasks: their names, states and scopes, and every await that each is suspended in. It
 * also shows blocking work, and the threads that are blocked in an await or have a scope open. Identical siblings are
 * folded into one entry with a count.
 *
 * <p>Any task or thread may take one, whether or not it is cancelled. Nothing is paused for it, so a task that is on the
 * move may be shown a moment out of date. A future of your own appears as it {@linkplain Future#describe describes}
 * itself.
 */
public final class TaskTree {
    private final Dump dump;

    private TaskTree(Dump dump) {
        this.dump = dump;
    }

    /** Takes a snapshot of {@code roost}, in time proportional to the number of its tasks. */
    public static TaskTree of(Roost roost) {
        return new TaskTree(Survey.dump(requireNonNull(roost, "roost")));
    }

    /** Returns the number of tasks, counting each folded copy. */
    public long taskCount() {
        return dump.taskCount();
    }

    /** Returns the tree as a JSON object, whose {@code entries} are a flat list with parents before their children. */
    public String toJson() {
        return dump.toJson();
    }

    /** Returns the tree as indented text. */
    @Override
    public String toString() {
        return dump.toText();
    }
}
