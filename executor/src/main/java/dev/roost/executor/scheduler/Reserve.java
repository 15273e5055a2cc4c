package dev.roost.executor.scheduler;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Heap that is held back until the rest has run out. Often it is tasks that fill the heap, and cancelling them takes a
 * little more before it gives any back.
 *
 * <p>It has two halves. Whoever first runs out gets one, but the code that is filling the heap may go on and take that
 * too. So the other waits until a large group has been cancelled, after which what is forked into it ends at once.
 */
public final class Reserve {
    /** Two regions of G1, which allocates only in one that is wholly free: one for that, and one for what survives. */
    private static final int HALF = Math.clamp(Runtime.getRuntime().maxMemory() / 1024, 2 << 20, 64 << 20) - 1024;

    private static final long PAUSE_NANOS = 10_000_000;
    private static final long SHORT_NANOS = 2_000_000_000;
    private static final int PATIENCE = 16;

    private static volatile byte @Nullable [] first;
    private static volatile byte @Nullable [] second;
    private static volatile long releasedAt = System.nanoTime() - SHORT_NANOS;

    @SuppressWarnings("NonFinalStaticField")
    private static int pauses; // racy on purpose: it need only grow

    private Reserve() {}

    /** Gives up the first half, because memory has run out. */
    public static void release() {
        first = null;
        releasedAt = System.nanoTime();
    }

    /** Gives up both halves, for cancelling many tasks. */
    public static void releaseAll() {
        second = null;
        release();
    }

    /** Tells whether memory ran out a moment ago, so that what there is must not go on a long list. */
    public static boolean isShort() {
        return System.nanoTime() - releasedAt < SHORT_NANOS;
    }

    /** Makes it worth trying again an allocation that has failed and that the caller cannot do without. */
    public static void makeRoom() {
        if (first == null) {
            LockSupport.parkNanos(PAUSE_NANOS);
            if (++pauses > PATIENCE) { // no large group is coming
                second = null;
            }
        }
        release();
    }

    /** Takes it, or takes it back, if the heap has plenty of room. */
    static void refill() {
        Runtime heap = Runtime.getRuntime();
        if (first == null && !isShort() && heap.totalMemory() - heap.freeMemory() + HALF < heap.maxMemory() / 4 * 3) {
            second = second != null ? second : new byte[HALF];
            first = new byte[HALF];
            pauses = 0;
        }
    }
}
