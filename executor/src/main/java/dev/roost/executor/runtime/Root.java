package dev.roost.executor.runtime;

import dev.roost.executor.Waker;
import dev.roost.executor.scheduler.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node that is polled on its own: it has a waker, and lists the groups opened anywhere within it. */
@SuppressWarnings("ReferenceEquality")
public abstract class Root extends Node implements Waker {
    private @Nullable Node active; // where the poll is, if not in this node; owned by whoever is polling

    private volatile @Nullable Group groups; // newest first; changed only under this object's monitor

    volatile boolean anyCancelled; // set before any region within it is, so that most checks need no walk

    Root() {}

    /** Returns the task that the calling thread is running, or else the thread's own root. */
    static Root ofThread() {
        return Thread.currentThread() instanceof Worker worker && worker.current() instanceof Fiber<?> fiber
                ? fiber
                : ThreadRoot.get();
    }

    @Override
    public final Root root() {
        return this;
    }

    abstract LocalRuntime owner();

    /** Returns the node in which this root's code is running. */
    public final Node active() {
        return active == null ? this : active;
    }

    /** Sets {@link #active()}. */
    public final void activate(Node node) {
        active = node == this ? null : node;
    }

    /** Follows {@link #active()} into any detached regions that are being polled. */
    final Node innermost() {
        Root root = this;
        while (root.active instanceof Root detached) {
            root = detached;
        }
        return root.active();
    }

    /** Cancels this root and all below it. */
    public final void cancel() {
        Cancellation.cancel(this);
    }

    final boolean hasGroups() {
        return groups != null;
    }

    /** Returns the groups that are open now, newest first. */
    final List<Group> groups() {
        List<Group> list = new ArrayList<>();
        synchronized (this) {
            for (Group group = groups; group != null; group = group.older) {
                list.add(group);
            }
        }
        return list;
    }

    /** Cancels the open groups, which nobody but the runtime will close now, when memory has run out. */
    final void cancelGroupsWithoutMemory() {
        synchronized (this) {
            for (Group group = groups; group != null; group = group.older) {
                group.cancelWithoutMemory();
            }
        }
    }

    void attach(Group group) {
        synchronized (this) {
            Group newest = groups;
            group.older = newest;
            if (newest != null) {
                newest.newer = group;
            }
            groups = group;
        }
    }

    /** Takes {@code group} off the list, and tells whether it was still on it. */
    boolean detach(Group group) {
        synchronized (this) {
            if (group.newer != null) {
                group.newer.older = group.older;
            } else if (groups == group) {
                groups = group.older;
            } else {
                return false;
            }
            if (group.older != null) {
                group.older.newer = group.newer;
            }
            group.newer = null;
            group.older = null;
            return true;
        }
    }
}
