package dev.roost.executor.scheduler;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Heap that is held back until the rest has run out. Often it is tasks that fill the heap, and cancelling them takes a
 * little more before it gives any back.
 *
 * <p>It has two halves. Whoever first runs out gets one, but the code that is filling the heap may go on and take that
 * too. So the other goes only after several more failures, by when that code has run out itself if it is running. If it
 * is not, and what it piles up are tasks, {@link #isSpent} stops it.
 */
public final class Reserve {
    /** Two regions of G1, which allocates only in one that is wholly free: one for that, and one for what survives. */
    private static final int HALF = Math.clamp(Runtime.getRuntime().maxMemory() / 1024, 2 << 20, 64 << 20) - 1024;

    private static final long PAUSE_NANOS = 10_000_000;
    private static final long SHORT_NANOS = 2_000_000_000;
    private static final int PATIENCE = 8;

    private static volatile byte @Nullable [] first;
    private static volatile byte @Nullable [] second;
    private static volatile long releasedAt = System.nanoTime() - SHORT_NANOS;
    private static volatile boolean everReleased;

    @SuppressWarnings("NonFinalStaticField")
    private static int pauses; // racy on purpose: a lost update costs one more

    private Reserve() {}

    /** Gives up the first half, because memory has run out. */
    public static void release() {
        first = null;
        everReleased = true;
        releasedAt = System.nanoTime();
    }

    /** Tells whether memory ran out a moment ago, so that what there is must not go on a long list. */
    public static boolean isShort() {
        return System.nanoTime() - releasedAt < SHORT_NANOS;
    }

    /** Tells whether the second half is in use just now, so that no large group may grow. */
    public static boolean isSpent() {
        return pauses > PATIENCE && isShort();
    }

    /** Makes it worth trying again an allocation that has failed and that the caller cannot do without. */
    public static void makeRoom() {
        if (first == null) {
            LockSupport.parkNanos(PAUSE_NANOS);
            pauses = Math.min(pauses + 1, PATIENCE + 1);
        }
        release();
        if (pauses > PATIENCE) {
            second = null;
        }
    }

    /** Takes it, or takes it back if the heap has plenty of room. */
    static void refill() {
        if (first == null && (!everReleased || (!isShort() && hasRoom()))) {
            second = second != null ? second : new byte[HALF];
            first = new byte[HALF];
            pauses = 0;
        }
    }

    private static boolean hasRoom() {
        Runtime heap = Runtime.getRuntime();
        return heap.totalMemory() - heap.freeMemory() + 2L * HALF < heap.maxMemory() / 4 * 3;
    }
}
