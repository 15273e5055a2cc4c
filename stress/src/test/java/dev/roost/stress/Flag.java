package dev.roost.stress;

import dev.roost.executor.Waker;

/** A waker that remembers. */
public final class Flag implements Waker {
    private volatile boolean woken;

    @Override
    public void wake() {
        woken = true;
    }

    /** Tells whether it has been woken. */
    public boolean isSet() {
        return woken;
    }
}
