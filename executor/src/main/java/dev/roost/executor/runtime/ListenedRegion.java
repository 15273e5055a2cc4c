package dev.roost.executor.runtime;

import dev.roost.executor.Context;
import dev.roost.executor.Waker;
import dev.roost.executor.scheduler.Scheduler;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@link Context#child(Waker)}: a region that is the waker of everything within it. It is one of many in its root, so it
 * lists its own groups, and cancelling it need not search those of all the others.
 */
final class ListenedRegion extends Subregion implements Waker {
    private final Waker listener;
    private @Nullable Set<Group> groups; // guarded by this object's monitor

    ListenedRegion(Node parent, Waker listener) {
        super(parent, false);
        this.listener = listener;
    }

    /** Adds {@code group} to, or removes it from, the list of each such region that it is within. */
    static void list(Group group, boolean open) {
        for (Node node = group.parent; node.waker() instanceof ListenedRegion region; node = region.parent()) {
            synchronized (region) {
                region.groups = region.groups != null ? region.groups : new LinkedHashSet<>();
                if (open) {
                    region.groups.add(group);
                } else {
                    region.groups.remove(group);
                }
            }
        }
    }

    synchronized List<Group> groups() {
        return groups == null ? List.of() : List.copyOf(groups);
    }

    /** Calls a waker that is not Roost's own. */
    static void wakeForeign(Waker waker) {
        try {
            waker.wake();
        } catch (Throwable failure) {
            Scheduler.report("A waker threw. Wakers must not, and this wake may be lost.", failure);
        }
    }

    @Override
    public Waker waker() {
        return this;
    }

    @Override
    public void wake() {
        wakeForeign(listener);
        parent().waker().wake();
    }
}
