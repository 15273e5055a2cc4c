package dev.roost.sync;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The queue of waiters behind every primitive here. Its owner's {@link Guard} protects it.
 *
 * <ol>
 *   <li>Waiters are served in order, and only the first is called. After each change, a waiter's leaving included, the
 *       owner calls the first if it could now go on. So a turn is never lost, and a burst costs one wake.
 *   <li>While the first has been called but has not run, newcomers may overtake it, which saves a task switch for each
 *       operation. That ends after {@link #MAX_OVERTAKES}, or as soon as it has come in vain, so nobody starves.
 *   <li>Calling returns wakers, for the owner to {@link #wake} once it has unlocked.
 * </ol>
 */
@SuppressWarnings("ReferenceEquality")
final class Line {
    static final int MAX_OVERTAKES = 64;

    private @Nullable Waiter<?> first;
    private @Nullable Waiter<?> last;
    private int length;
    private boolean called;
    private int overtakes;

    @Nullable
    Waiter<?> first() {
        return first;
    }

    int length() {
        return length;
    }

    /** Tells whether {@code waiter} may take what is there to take, and counts it if that is overtaking. */
    boolean admits(Waiter<?> waiter) {
        if (first == null || first == waiter) {
            return true;
        }
        if (!called || overtakes == MAX_OVERTAKES || waiter.waker != null) {
            return false;
        }
        overtakes++;
        return true;
    }

    /** Puts {@code waiter} at the end, or leaves it in its place. With no waker it does not wait. */
    void join(Waiter<?> waiter, @Nullable Waker waker) {
        if (waiter == first && called) {
            called = false;
            overtakes = MAX_OVERTAKES;
        } else if (waiter.waker == null && waker != null) {
            waiter.waker = waker;
            waiter.ahead = last;
            if (last == null) {
                first = waiter;
            } else {
                last.behind = waiter;
            }
            last = waiter;
            length++;
        }
    }

    /** Unlinks {@code waiter}, if it is in line. */
    void leave(Waiter<?> waiter) {
        if (waiter.waker != null) {
            unlink(waiter);
        }
    }

    private void unlink(Waiter<?> waiter) {
        Waiter<?> ahead = waiter.ahead;
        Waiter<?> behind = waiter.behind;
        if (ahead == null) {
            first = behind;
            called = false;
            overtakes = 0;
        } else {
            ahead.behind = behind;
        }
        if (behind == null) {
            last = ahead;
        } else {
            behind.ahead = ahead;
        }
        waiter.waker = null;
        waiter.ahead = null;
        waiter.behind = null;
        length--;
    }

    /** Gives the first waiter its turn, unless it has it already. */
    @Nullable
    Waker callFirst() {
        if (first == null || called) {
            return null;
        }
        called = true;
        return first.waker;
    }

    /** Empties the line, for a change that concerns everyone. */
    Waker[] callAll() {
        var wakers = new Waker[length];
        for (int i = 0; i < wakers.length; i++) {
            Waiter<?> waiter = requireNonNull(first);
            wakers[i] = requireNonNull(waiter.waker);
            unlink(waiter);
        }
        return wakers;
    }

    static void wake(Waker[] wakers) {
        for (Waker waker : wakers) {
            wake(waker);
        }
    }

    /** The caller's operation has taken effect by now, so a faulty waker must not make it throw. */
    static void wake(@Nullable Waker waker) {
        if (waker != null) {
            try {
                waker.wake();
            } catch (Throwable thrown) {
                LoggerFactory.getLogger(Line.class).error("A waker threw, so its future may never be polled", thrown);
            }
        }
    }
}
