package dev.roost.executor.runtime;

import dev.roost.executor.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;

/** A root at the top of a tree. Its runtime lists it while it has open groups or is waiting, to find it when closing. */
abstract class Anchor extends Root {
    private final LocalRuntime runtime;
    private int uses; // guarded by this object's monitor

    Anchor(LocalRuntime runtime, Environment environment) {
        this.runtime = runtime;
        this.environment = environment;
    }

    @Override
    final LocalRuntime owner() {
        return runtime;
    }

    @Override
    @Nullable
    Node enclosing() {
        return null;
    }

    /** Tells whether code that will close its own scopes, once it is cancelled, is running here. */
    boolean isBusy() {
        return false;
    }

    /** Does {@link Headroom#require} for the thread that is running here. */
    void requireHeadroom() {
        Headroom.require();
    }

    /** Keeps the runtime from finishing its closing. Returns false if that is too late. */
    final boolean retain() {
        if (enclosing() != null) {
            return true; // whoever awaits the blocking work answers for it
        }
        synchronized (this) {
            if (uses == 0 && !runtime.anchors.add(this)) {
                return false;
            }
            uses++;
        }
        if (runtime.anchors.isClosing()) {
            cancel();
        }
        return true;
    }

    final void release() {
        if (enclosing() != null) {
            return;
        }
        synchronized (this) {
            if (--uses == 0) {
                runtime.anchors.remove(this);
            }
        }
        runtime.anchors.changed();
    }

    @Override
    final void attach(Group group) {
        requireHeadroom();
        if (!retain()) {
            throw Scheduler.closed();
        }
        super.attach(group);
        runtime.anchors.changed();
    }

    @Override
    boolean detach(Group group) {
        boolean detached = super.detach(group);
        if (detached) {
            release();
        }
        return detached;
    }
}
