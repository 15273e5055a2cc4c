package dev.roost.executor.runtime;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/** A region within a root. */
public class Subregion extends Node implements Region {
    private final Node parent;
    private final Root root;
    private final Waker waker;
    private final boolean shield;

    /** Creates a region in {@code parent}; with {@code shield}, one that its cancellation does not reach. */
    public Subregion(Node parent, boolean shield) {
        this.parent = parent;
        this.root = parent.root();
        this.waker = parent.waker();
        this.shield = shield;
        this.environment = parent.environment;
    }

    /** Returns the node that this region was made in. */
    public final Node parent() {
        return parent;
    }

    @Override
    public final Root root() {
        return root;
    }

    @Override
    public Waker waker() {
        return waker;
    }

    @Override
    final Node enclosing() {
        return parent;
    }

    @Override
    final boolean isShield() {
        return shield;
    }

    @Override
    public <T extends @Nullable Object> Poll<T> poll(Future<T> future) throws Exception {
        Node previous = root.active();
        short lent = parent.lend(this);
        root.activate(this);
        try {
            Poll<T> poll = drive(future);
            return poll instanceof Poll.Ready ? poll : parent.cleaningUp();
        } finally {
            root.activate(previous);
            parent.reclaim(this, lent);
        }
    }

    @Override
    public final void cancel() {
        Cancellation.cancel(this);
    }

    @Override
    public final boolean wasCancelled() {
        return cancelled;
    }
}
