package dev.roost.executor.scheduler;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for the few instructions that change a list: one atomic to take, and a store to release. Holders never
 * block or call foreign code. It is a superclass so that it shares a cache line with what it guards.
 */
public abstract class SpinLock {
    private static final int SPINS = 128;
    private static final long NAP_NANOS = 20_000;
    private static final VarHandle HELD =
            fieldVarHandle(MethodHandles.lookup(), "held", VarHandle.class, SpinLock.class, boolean.class);

    private volatile boolean held;

    /** Creates a free lock. */
    protected SpinLock() {}

    protected final void lock() {
        if (!HELD.compareAndSet(this, false, true)) {
            contend();
        }
    }

    protected final void unlock() {
        held = false; // on Arm this is cheaper than setRelease, and being no call it cannot overflow the stack
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void contend() {
        for (int spins = 0; held || !HELD.compareAndSet(this, false, true); spins++) {
            if (spins < SPINS) {
                Thread.onSpinWait();
            } else if (Thread.currentThread().isVirtual()
                    && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(NAP_NANOS); // a yield would keep its carrier on the processor
            } else {
                Thread.yield(); // the holder has lost its processor, or is walking a long list
            }
        }
    }
}
