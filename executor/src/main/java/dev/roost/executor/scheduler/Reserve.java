package dev.roost.executor.scheduler;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Heap that is held back until the rest has run out. Often it is tasks that fill the heap, and cancelling them takes a
 * little more before it gives any back.
 */
public final class Reserve {
    /** Two regions of G1, which allocates only in one that is wholly free: one for that, and one for what survives. */
    private static final int BYTES = Math.clamp(Runtime.getRuntime().maxMemory() / 1024, 2 << 20, 64 << 20) - 1024;

    private static final long PAUSE_NANOS = 10_000_000;
    private static final long SHORT_NANOS = 2_000_000_000;

    private static volatile byte @Nullable [] held;

    private static volatile long releasedAt = System.nanoTime() - SHORT_NANOS;

    private Reserve() {}

    /** Gives it up, because memory has run out. */
    public static void release() {
        held = null;
        releasedAt = System.nanoTime();
    }

    /** Tells whether memory ran out a moment ago, so that what there is must not go on a long list. */
    public static boolean isShort() {
        return System.nanoTime() - releasedAt < SHORT_NANOS;
    }

    /** Makes it worth trying again an allocation that has failed and that the caller cannot do without. */
    public static void makeRoom() {
        if (held == null) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        release();
    }

    /** Takes it, or takes it back, if the heap has plenty of room. */
    static void refill() {
        Runtime heap = Runtime.getRuntime();
        if (held == null && !isShort() && heap.totalMemory() - heap.freeMemory() + BYTES < heap.maxMemory() / 4 * 3) {
            held = new byte[BYTES];
        }
    }
}
