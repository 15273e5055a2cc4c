package dev.roost.executor.runtime;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Makes up for wakes and cancellations that were cut short by a lack of heap or stack. Code that meets such an error can
 * do no more than set the scheduler's {@code shaken}, so nothing says what was lost. The monitor, which owns this,
 * therefore passes every cancellation down again and wakes everything: a needless poll does no harm.
 *
 * <p>Queueing a million tasks takes memory that may not be there. So each sweep wakes only twice as many as the last, and
 * those that end make room for the next.
 */
final class Recovery {
    private static final long FIRST_QUOTA = 256;

    private final LocalRuntime runtime;
    private final Deque<Root> parents = new ArrayDeque<>();
    private long quota = FIRST_QUOTA;
    private long left;

    Recovery(LocalRuntime runtime) {
        this.runtime = runtime;
    }

    /** Leaves the scheduler shaken unless it got all the way through. */
    void sweep() {
        parents.clear();
        parents.addAll(runtime.anchors.list());
        parents.addAll(runtime.blockingWork);
        for (Root top : parents) {
            top.wake();
        }
        runtime.anchors.changed();
        left = quota;
        while (!parents.isEmpty()) {
            for (Group group : parents.removeLast().groups()) {
                if (!group.revive(this)) {
                    quota *= left == 0 ? 2 : 1;
                    runtime.scheduler.shaken = true;
                    return;
                }
            }
        }
        quota = FIRST_QUOTA;
    }

    /** Called under the lock of the task's group. Returns false if the sweep must stop here. */
    boolean revive(Fiber<?> task) {
        if (task.hasGroups()) {
            parents.add(task);
        }
        boolean takesRoom = task.isIdle();
        task.wake();
        return (!takesRoom || --left > 0) && !runtime.scheduler.shaken;
    }
}
