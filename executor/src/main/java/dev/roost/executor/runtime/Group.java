package dev.roost.executor.runtime;

import dev.roost.executor.Context;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import dev.roost.executor.scheduler.Reserve;
import dev.roost.executor.scheduler.SpinLock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The live children of a scope, and its way from open through closing to sealed. What a child's failure means is left to
 * the subclass.
 */
@SuppressWarnings("ReferenceEquality")
public abstract class Group extends SpinLock {
    private static final int LARGE = 32;

    final Node parent;
    final LocalRuntime runtime;
    private final Environment environment;

    @Nullable
    Group older; // the root's other groups, guarded by its monitor

    @Nullable
    Group newer;

    // Guarded by the lock. Closing with no children left is sealed: nothing is ever added again.
    private @Nullable Fiber<?> newest;
    private int size;
    private boolean closing;
    private @Nullable Latch emptied;
    volatile boolean cancelled;

    /** Creates a group in {@code parent}, which the calling code runs in or has just made. Then {@link #attach} it. */
    protected Group(Node parent) {
        this.parent = parent;
        this.runtime = parent.root().owner();
        this.environment = parent.environment;
    }

    /** Called on a child's worker with its real failure, before the child counts as done. */
    protected abstract void childFailed(Throwable failure);

    /** Returns, once, the failure that closing must throw, if any. Called when the group is sealed. */
    protected abstract @Nullable Throwable takeFailure();

    /** Joins the tree. */
    protected final void attach() {
        parent.root().attach(this);
        ListenedRegion.list(this, true);
        if (parent.isMarked()) {
            cancelled = true;
        }
    }

    /** Returns the node that the group was opened in. */
    protected final Node parent() {
        return parent;
    }

    /** Starts {@code child}, which inherits from the calling code, or else from the code that opened the group. */
    protected final void spawn(Fiber<?> child) {
        if (Reserve.isSpent() && isLarge()) {
            throw new OutOfMemoryError("The heap is full, so a scope with many tasks takes no more. Limit how many run"
                    + " at once, as with a Semaphore, or raise -Xmx.");
        }
        Environment inherited = Node.current().environment;
        child.environment = (inherited.bindings() != null ? inherited : environment).captured();
        lock();
        try {
            if (isSealed()) {
                throw new IllegalStateException(
                        "This scope is closed, so nothing would wait for the task. Fork into a scope that is open.");
            }
            if (cancelled) {
                child.cancelled = true;
            }
            child.older = newest;
            if (newest != null) {
                newest.newer = child;
            }
            newest = child;
            size++;
        } finally {
            unlock();
        }
        try {
            runtime.scheduler.schedule(child);
        } catch (OutOfMemoryError notQueued) {
            remove(child);
            throw notQueued;
        } catch (StackOverflowError _) { // as child.dropped(), for which there is no stack
            child.state = Fiber.IDLE;
            runtime.scheduler.shaken = true;
        }
    }

    /** Cancels the children, now and to come. */
    public final void cancel() {
        Cancellation.cancel(this);
    }

    /** Does what {@link #cancel} does, by way of {@link Recovery}, which wakes the children a few at a time. */
    protected final void cancelWithoutMemory() {
        cancelled = true;
        runtime.scheduler.shaken = true;
        runtime.scheduler.recoverIfShaken();
    }

    final boolean isCancelled() {
        return cancelled;
    }

    /** Marks the group and its children as cancelled, and adds those children to {@code marked}, newest first. */
    final void markChildren(List<Root> marked) {
        lock();
        try {
            if (!cancelled) {
                cancelled = true;
                if (isLarge() && Reserve.isShort()) {
                    runtime.scheduler.shaken = true; // Recovery does it a few at a time
                    return;
                }
                for (Fiber<?> child = newest; child != null; child = child.older) {
                    child.cancelled = true;
                    marked.add(child);
                }
            }
        } finally {
            unlock();
        }
    }

    /** Hands the children to {@code recovery}, marked if they should be. Returns false if that has stopped early. */
    final boolean revive(Recovery recovery) {
        lock();
        try {
            if (parent.isMarked()) {
                cancelled = true;
            }
            for (Fiber<?> child = newest; child != null; child = child.older) {
                if (cancelled) {
                    child.cancelled = true;
                }
                if (!recovery.revive(child)) {
                    return false;
                }
            }
            return true;
        } finally {
            unlock();
        }
    }

    /** Returns null if there are no children, or else a latch that {@code waker} has been added to. */
    public final @Nullable Latch whenEmpty(Waker waker) {
        lock();
        try {
            return subscribe(waker);
        } finally {
            unlock();
        }
    }

    /** Closes the group. Returns true once it is sealed; until then it sees to it that {@code waker} is woken. */
    public final boolean pollClose(Waker waker) {
        boolean sealed;
        lock();
        try {
            closing = true;
            sealed = subscribe(waker) == null;
        } finally {
            unlock();
        }
        if (sealed) {
            parent.root().detach(this);
            ListenedRegion.list(this, false);
        } else {
            cancel();
        }
        return sealed;
    }

    /** Does what {@link #pollClose} does, as a future would. */
    final Poll<@Nullable Void> pollSealed(Context cx) {
        return pollClose(cx.waker()) ? Poll.done() : cx.cleaningUp();
    }

    /** Tells whether {@code node} is within one of the children, at any depth. */
    public final boolean contains(Node node) {
        Root opener = parent.root();
        for (Node above = node; above != null && above.root() != opener; above = above.enclosing()) {
            if (above instanceof Fiber<?> fiber && fiber.group == this) {
                return true;
            }
        }
        return false;
    }

    /** Returns what a dump calls this. */
    protected String kind() {
        return "scope";
    }

    /** Tells whether closing is over. Only the closer is sure of the answer. */
    protected final boolean isSealed() {
        return closing && newest == null;
    }

    /** A hint, for dumps. */
    final String state() {
        return closing ? "closing" : "open";
    }

    /** Returns the children, oldest first. Some may have ended. */
    final List<Fiber<?>> children() {
        List<Fiber<?>> children = new ArrayList<>(size + LARGE);
        lock();
        try {
            for (Fiber<?> child = newest; child != null; child = child.older) {
                children.add(child);
            }
        } finally {
            unlock();
        }
        return children.reversed();
    }

    /** A hint, without the lock. */
    final boolean isLarge() {
        return size > LARGE;
    }

    final void remove(Fiber<?> child) {
        lock();
        unlink(child);
        unlockAndTell();
    }

    final void remove(Fiber<?>[] children, int count) {
        lock();
        for (int i = 0; i < count; i++) {
            unlink(children[i]);
        }
        unlockAndTell();
    }

    private @Nullable Latch subscribe(Waker waker) {
        if (newest == null) {
            return null;
        }
        if (emptied == null) {
            emptied = new Latch(waker);
        } else {
            emptied.add(waker);
        }
        return emptied;
    }

    private void unlink(Fiber<?> child) {
        if (child.newer != null) {
            child.newer.older = child.older;
        } else {
            newest = child.older;
        }
        if (child.older != null) {
            child.older.newer = child.newer;
        }
        child.newer = null;
        child.older = null;
        size--;
    }

    private void unlockAndTell() {
        Latch waiters = newest == null ? emptied : null;
        if (waiters != null) {
            emptied = null;
        }
        unlock();
        if (waiters != null) {
            waiters.open();
        }
    }
}
