package dev.roost.executor.runtime;

import dev.roost.executor.scheduler.Worker;
import org.jspecify.annotations.Nullable;

/**
 * Finished tasks that a worker has yet to take off their group's list. In a large group, doing that one at a time would
 * have every worker fight for its lock.
 *
 * <p>They are held back only while the worker is running their siblings, so nobody waits longer for the group to empty.
 */
@SuppressWarnings("ReferenceEquality")
final class Retirees implements Runnable {
    private static final int BATCH = 64;

    private final Group group;
    private final Fiber<?>[] fibers = new Fiber<?>[BATCH];
    private int count;

    private Retirees(Group group) {
        this.group = group;
    }

    static void retire(Fiber<?> fiber, Worker worker) {
        Group group = fiber.group;
        Retirees batch = (Retirees) worker.deferred();
        if (batch == null) {
            batch = group.isLarge() ? tryCreate(group) : null;
            if (batch == null) {
                group.remove(fiber);
                return;
            }
            worker.defer(batch);
        }
        batch.fibers[batch.count++] = fiber;
        if (batch.count == BATCH || !(worker.upcoming() instanceof Fiber<?> next && next.group == group)) {
            worker.runDeferred();
        }
    }

    private static @Nullable Retirees tryCreate(Group group) {
        try {
            return new Retirees(group);
        } catch (OutOfMemoryError _) {
            return null;
        }
    }

    static void flushUnlessOf(Group group, Worker worker) {
        if (worker.deferred() instanceof Retirees batch && batch.group != group) {
            worker.runDeferred();
        }
    }

    @Override
    public void run() {
        group.remove(fibers, count);
    }
}
