package dev.roost.reactor.nio;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.channels.SelectionKey;

/**
 * Turns one direction of a level-triggered key into one event for each "would block". Changing a key's interests costs
 * a system call, so the interest stays on after an event, in the hope that the socket is drained and waited for again
 * before the next selection. A busy connection therefore never changes it.
 */
final class Interest {
    private static final int OFF = 0;
    private static final int WAITING = 1;
    private static final int SIGNALLED = 2;
    private static final VarHandle STATE =
            fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, Interest.class, int.class);

    // OFF -> WAITING <-> SIGNALLED -> OFF. Moves to and from OFF hold this object's lock, and change the key with it.
    private volatile int state;

    /** Asks for an event once the key is ready for {@code operation}. Returns true if that changed the key. */
    boolean await(SelectionKey key, int operation) {
        if ((int) STATE.compareAndExchange(this, SIGNALLED, WAITING) != OFF) {
            return false;
        }
        synchronized (this) {
            state = WAITING;
            key.interestOpsOr(operation);
        }
        return true;
    }

    /** Notes that the key was selected for {@code operations}. Returns true if an event is due. */
    boolean selected(SelectionKey key, int operations) {
        if (STATE.compareAndSet(this, WAITING, SIGNALLED)) {
            return true;
        }
        synchronized (this) {
            if (STATE.compareAndSet(this, SIGNALLED, OFF)) {
                key.interestOpsAnd(~operations);
            }
        }
        return false;
    }

    /** Tells whether the last event has yet to be followed by a "would block". */
    boolean isSignalled() {
        return state == SIGNALLED;
    }

    /** Withdraws an interest that can never be selected again. */
    synchronized void withdraw(SelectionKey key, int operation) {
        state = OFF;
        key.interestOpsAnd(~operation);
    }
}
