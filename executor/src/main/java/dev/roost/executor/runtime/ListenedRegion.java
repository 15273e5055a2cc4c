package dev.roost.executor.runtime;

import dev.roost.executor.Context;
import dev.roost.executor.Waker;
import dev.roost.executor.scheduler.Scheduler;

/** {@link Context#child(Waker)}: a region that is the waker of everything within it. */
final class ListenedRegion extends Subregion implements Waker {
    private final Waker listener;

    ListenedRegion(Node parent, Waker listener) {
        super(parent, false);
        this.listener = listener;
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
