package dev.roost.scope;

import dev.roost.executor.Cancelled;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The handle of a forked task. Awaiting it gives the task's value or throws its failure, and a finished task can be
 * awaited any number of times.
 *
 * <p>The handle owns the task: if an await of it is dropped, by a timeout, say, the task is cancelled and waited for.
 * Ignoring the handle does not cancel it. Awaiting a task that ended as cancelled throws {@link Cancelled} if the awaiter
 * is cancelled too, and otherwise {@link CancellationException}.
 *
 * @param <T> the type of the task's value
 */
public sealed interface Task<T extends @Nullable Object> extends Future<T> permits ChildTask {
    /** Cancels the task and all below it, unless it has ended. It does not wait, and is safe from any thread. */
    void cancel();

    /** Tells whether the task has ended, in any way, and its cleanup has run. */
    boolean isDone();

    /** Returns a future of the task's outcome that does not own it: dropping that leaves the task running. */
    @CheckReturnValue
    Future<T> watch();

    /** Gives the task a name, which its {@link TaskTree} shows, and returns it. Safe from any thread. */
    Task<T> named(String name);
}
