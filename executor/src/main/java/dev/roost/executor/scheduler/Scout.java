package dev.roost.executor.scheduler;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The role of looking for work on behalf of all sleeping workers. At most one worker has it, so a busy worker that makes
 * jobs seldom pays for a wake-up: it only reads a word that is seldom written.
 */
final class Scout {
    private static final int NOBODY_ASLEEP = 0;
    private static final int AVAILABLE = 1; // somebody may be asleep
    private static final int TAKEN = 2;

    private static final VarHandle STATE =
            fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, Scout.class, int.class);

    private final Worker[] workers;
    private volatile int state;

    Scout(Worker[] workers) {
        this.workers = workers;
        this.state = workers.length > 1 ? AVAILABLE : TAKEN;
    }

    /** Says that some worker has jobs to spare. */
    void call() {
        if (state == AVAILABLE && STATE.compareAndSet(this, AVAILABLE, TAKEN)) {
            try {
                recruit();
            } catch (VirtualMachineError nobodyCame) {
                state = AVAILABLE;
                throw nobodyCame;
            }
        }
    }

    /** Says that the caller has announced its sleep. */
    void offer() {
        if (state == NOBODY_ASLEEP) {
            STATE.compareAndSet(this, NOBODY_ASLEEP, AVAILABLE);
        }
    }

    /** Gives up the role. */
    void resign() {
        state = AVAILABLE;
    }

    private void recruit() {
        for (Worker worker : workers) {
            if (worker != Thread.currentThread() && worker.parker.recruit()) {
                return;
            }
        }
        state = NOBODY_ASLEEP;
        for (Worker worker : workers) {
            if (worker.parker.isAsleep()) { // it made its offer while the role was taken
                offer();
            }
        }
    }
}
