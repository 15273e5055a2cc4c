package dev.roost.executor.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * One worker's timers, in a hierarchical wheel of 50 µs ticks: constant time to add and to remove, from any
 * thread.
 *
 * <p>Read a tick as digits of six bits. A timer is listed at the level of the highest digit in which its tick differs
 * from the present, in the slot of that digit. So every listed slot lies ahead, and lower levels come due first. When a
 * slot's time comes its timers fire or move down. Eight levels cover any {@code long} of nanoseconds.
 */
@SuppressWarnings("ReferenceEquality")
final class TimerWheel extends SpinLock {
    static final long NEVER = Long.MAX_VALUE;

    static final long TICK_NANOS = 50_000;
    private static final int BITS = 6;
    private static final int SLOTS = 1 << BITS;
    private static final int LEVELS = 8;

    private final @Nullable Timer[] heads = new Timer[LEVELS * SLOTS]; // of circular lists, oldest first
    private final long[] occupied = new long[LEVELS];
    private long present;
    private long promised = NEVER; // the tick that nextDeadline() last gave
    private int size;

    /** Sets {@code timer}, and tells whether it comes due before the last {@link #nextDeadline()}. */
    boolean add(Timer timer, long deadline) {
        timer.wheel = this;
        long tick = Math.ceilDiv(deadline, TICK_NANOS);
        lock();
        try {
            timer.tick = Math.max(tick, present);
            link(timer);
            size++;
            return tick < promised;
        } finally {
            unlock();
        }
    }

    void remove(Timer timer) {
        lock();
        try {
            if (timer.slot != Timer.UNLISTED) {
                unlink(timer);
                size--;
            }
        } finally {
            unlock();
        }
    }

    /** Returns when {@link #takeDue} next has something to do, in nanoseconds, or {@link #NEVER}. */
    long nextDeadline() {
        lock();
        try {
            int slot = firstSlot();
            promised = slot < 0 ? NEVER : startOf(slot);
            return slot < 0 ? NEVER : promised * TICK_NANOS;
        } finally {
            unlock();
        }
    }

    /** Removes and returns the first timer that is due at {@code now}, if any. */
    @Nullable
    Timer takeDue(long now) {
        long tick = now / TICK_NANOS;
        lock();
        try {
            for (int slot = firstSlot(); slot >= 0 && startOf(slot) <= tick; slot = firstSlot()) {
                present = startOf(slot);
                for (Timer timer = heads[slot]; timer != null; timer = heads[slot]) {
                    unlink(timer);
                    if (slot < SLOTS) {
                        size--;
                        return timer;
                    }
                    link(timer);
                }
            }
            present = Math.max(present, tick);
            return null;
        } finally {
            unlock();
        }
    }

    /** Without the lock this is only a hint. */
    int size() {
        return size;
    }

    private int firstSlot() {
        for (int level = 0; level < LEVELS; level++) {
            if (occupied[level] != 0) {
                return level * SLOTS + Long.numberOfTrailingZeros(occupied[level]);
            }
        }
        return -1;
    }

    private long startOf(int slot) {
        int shift = slot / SLOTS * BITS;
        return ((present >> shift & -SLOTS) | slot % SLOTS) << shift;
    }

    private void link(Timer timer) {
        int level = (63 - Long.numberOfLeadingZeros((timer.tick ^ present) | 1)) / BITS;
        int digit = (int) (timer.tick >> (level * BITS)) & (SLOTS - 1);
        timer.slot = level * SLOTS + digit;
        Timer head = heads[timer.slot];
        if (head == null) {
            heads[timer.slot] = timer;
            occupied[level] |= 1L << digit;
        } else {
            timer.next = head;
            timer.previous = head.previous;
            head.previous.next = timer;
            head.previous = timer;
        }
    }

    private void unlink(Timer timer) {
        int slot = timer.slot;
        if (timer.next == timer) {
            heads[slot] = null;
            occupied[slot / SLOTS] &= ~(1L << (slot % SLOTS));
        } else {
            if (heads[slot] == timer) {
                heads[slot] = timer.next;
            }
            timer.previous.next = timer.next;
            timer.next.previous = timer.previous;
            timer.next = timer;
            timer.previous = timer;
        }
        timer.slot = Timer.UNLISTED;
    }
}
