package dev.roost.executor.runtime;

import dev.roost.executor.scheduler.Scheduler;
import java.util.ArrayList;
import java.util.List;

/**
 * Pushes cancellation down the tree, parents before children and without recursion. Everything is marked before
 * anything is woken, so that one task's cleanup seldom meets a neighbour that has not heard yet.
 *
 * <p>A group that is opened meanwhile is not missed: it is listed in its root before it looks at the marks, and the
 * marks are set before the list is read. The same goes for a task and its group, under the group's lock.
 *
 * <p>What a lack of heap or stack cuts short, {@link Recovery} finishes.
 */
final class Cancellation {
    private Cancellation() {}

    static void cancel(Node node) {
        if (node.cancelled) {
            return;
        }
        Root root = node.root();
        Scheduler scheduler = root.owner().scheduler;
        root.anyCancelled = true;
        node.cancelled = true;
        try {
            if (root.hasGroups()) {
                List<Root> marked = new ArrayList<>();
                markGroups(node.waker() instanceof ListenedRegion arm ? arm.groups() : root.groups(), marked);
                spread(marked, scheduler);
            }
            node.waker().wake();
        } catch (VirtualMachineError _) {
            scheduler.shaken = true;
        }
    }

    static void cancel(Group group) {
        try {
            List<Root> marked = new ArrayList<>();
            group.markChildren(marked);
            spread(marked, group.runtime.scheduler);
        } catch (VirtualMachineError _) {
            group.cancelled = true;
            group.runtime.scheduler.shaken = true;
        }
    }

    private static void spread(List<Root> marked, Scheduler scheduler) {
        for (int i = 0; i < marked.size(); i++) {
            Root root = marked.get(i);
            if (root.hasGroups()) {
                markGroups(root.groups(), marked);
            }
        }
        for (int i = marked.size() - 1; i >= 0 && !scheduler.shaken; i--) {
            marked.get(i).wake();
        }
        scheduler.recoverIfShaken();
    }

    private static void markGroups(List<Group> groups, List<Root> marked) {
        for (Group group : groups) {
            if (group.parent.isMarked()) {
                group.markChildren(marked);
            }
        }
    }

    /** Tells whether {@code node} is cancelled, marking it at once if a cancellation is still on its way down. */
    static boolean catchUp(Node node) {
        for (Node above = node; above != null; above = above.isShield() ? null : above.enclosing()) {
            if (above.cancelled || (above instanceof Fiber<?> fiber && fiber.group.isCancelled())) {
                if (!node.isMarked()) {
                    node.root().cancel();
                }
                return true;
            }
        }
        return false;
    }
}
