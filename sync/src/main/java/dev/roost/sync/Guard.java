package dev.roost.sync;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock around a few field updates. It costs one atomic instruction where a monitor costs two, because unlocking wakes
 * nobody: a contender spins briefly, then naps between tries, which frees its core or carrier for a holder that was
 * preempted. It is not reentrant, and no foreign code, such as a waker, may run under it.
 */
class Guard {
    private static final int MIN_SPINS = 16;
    private static final int MAX_SPINS = 2048;
    private static final long NAP_NANOS = 20_000;
    private static final VarHandle LOCKED =
            fieldVarHandle(MethodHandles.lookup(), "locked", VarHandle.class, Guard.class, int.class);

    private volatile int locked;

    final void lock() {
        if (!LOCKED.compareAndSet(this, 0, 1)) {
            contend();
        }
    }

    final void unlock() {
        locked = 0;
    }

    /** Backs off without looking at the lock, so that the holder keeps the cache line for a run of operations. */
    private void contend() {
        for (int spins = MIN_SPINS; spins <= MAX_SPINS; spins *= 2) {
            for (int i = 0; i < spins; i++) {
                Thread.onSpinWait();
            }
            if (tryLock()) {
                return;
            }
        }
        boolean interrupted = false; // set aside, or it would turn the naps into a spin
        do {
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(this, NAP_NANOS);
        } while (!tryLock());
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean tryLock() {
        return locked == 0 && LOCKED.compareAndSet(this, 0, 1);
    }
}
