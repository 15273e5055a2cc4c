package dev.roost.reactor.nio;

import org.jspecify.annotations.Nullable;

/**
 * The events of the last selection. A worker polls between short rounds of tasks, so it comes back long before it has
 * served a large batch. Selecting then would report the rest again, and each would cost two system calls to turn its
 * {@link Interest} off and on. So polls that do not wait are put off until the batch is served, or for a bounded time.
 */
final class Batch {
    private static final long NANOS_PER_EVENT = 25_000;
    private static final long LONGEST_NANOS = 10_000_000;

    private @Nullable Interest last;
    private int size;
    private long start;

    void clear() {
        last = null;
        size = 0;
    }

    void add(Interest signalled) {
        last = signalled;
        if (++size == 2) {
            start = System.nanoTime();
        }
    }

    /** Woken tasks run in order, so the last event stands for all. A lone event is served by the next round. */
    boolean isBeingServed() {
        return size >= 2
                && last != null
                && last.isSignalled()
                && System.nanoTime() - start < Math.min(size * NANOS_PER_EVENT, LONGEST_NANOS);
    }
}
