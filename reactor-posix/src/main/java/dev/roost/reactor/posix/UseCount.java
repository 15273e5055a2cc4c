package dev.roost.reactor.posix;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Keeps a descriptor from being closed while a call is using its number, which the system would give to the next file
 * that is opened. Those calls never block, so closing waits for them.
 */
final class UseCount {
    private static final int RETIRED = Integer.MIN_VALUE;
    private static final VarHandle STATE =
            fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, UseCount.class, int.class);

    // The number of users, plus RETIRED for good once closing has begun. Changed only atomically.
    private volatile int state;

    /** Returns true if the caller may use the descriptor until it calls {@link #leave}. */
    boolean enter() {
        if ((int) STATE.getAndAdd(this, 1) >= 0) {
            return true;
        }
        leave();
        return false;
    }

    void leave() {
        var _ = (int) STATE.getAndAdd(this, -1);
    }

    /** Refuses new users and waits for the others. Returns true to the one caller that must close the descriptor. */
    @SuppressWarnings("ThreadPriorityCheck") // a user that is still there has probably lost its processor
    boolean retire() {
        if ((int) STATE.getAndBitwiseOr(this, RETIRED) < 0) {
            return false;
        }
        while (state != RETIRED) {
            Thread.yield();
        }
        return true;
    }
}
