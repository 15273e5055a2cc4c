package dev.roost.sync;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import org.jspecify.annotations.Nullable;

/**
 * A fixed number of permits, to limit how much runs at once.
 *
 * <p>Waiters are served in order, so a large request holds back the small ones behind it. Between the first waiter's
 * being woken and its running, at most 64 newcomers may overtake it. No waiter starves.
 */
public final class Semaphore {
    private final Permits permits;
    private final int total;

    /**
     * Creates a semaphore with all its permits available.
     *
     * @throws IllegalArgumentException if {@code permits} is less than 1
     */
    public Semaphore(int permits) {
        if (permits < 1) {
            throw new IllegalArgumentException("A semaphore needs at least 1 permit, not " + permits
                    + ". To wait for a signal, use an Event or a Channel.");
        }
        this.permits = new Permits(permits);
        this.total = permits;
    }

    /** Returns a future of one permit. Dropped, it takes nothing and passes on its turn. */
    @CheckReturnValue
    public Future<Permit> acquire() {
        return permits.acquire(1);
    }

    /**
     * Like {@link #acquire()}, for {@code count} permits that are taken and released together.
     *
     * @throws IllegalArgumentException if {@code count} is less than 1 or more than the semaphore has
     */
    @CheckReturnValue
    public Future<Permit> acquire(int count) {
        return permits.acquire(checked(count));
    }

    /** Takes one permit if {@link #acquire()} would not have to wait, or else returns null. */
    public @Nullable Permit tryAcquire() {
        return permits.tryAcquire(1);
    }

    /** Like {@link #tryAcquire()}, for what {@link #acquire(int)} takes. */
    public @Nullable Permit tryAcquire(int count) {
        return permits.tryAcquire(checked(count));
    }

    /** Returns the number of permits that nobody holds just now. */
    public int available() {
        return permits.available();
    }

    private int checked(int count) {
        if (count < 1 || count > total) {
            throw new IllegalArgumentException("Ask this semaphore for 1 to " + total + " permits, not " + count + ".");
        }
        return count;
    }
}
