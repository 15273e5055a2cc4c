package dev.roost.sync;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import org.jspecify.annotations.Nullable;

/**
 * A lock that may be held across awaits. It is not reentrant: a holder that locks it again waits for itself. Waiters
 * take turns as they do for a {@link Semaphore}, so none starves.
 *
 * {@snippet :
 * try (var _ = mutex.lock().await()) {
 *     journal.append(entry).await();
 * }
 * }
 */
public final class Mutex {
    private final Permits permits = new Permits(1);

    /** Creates a mutex that nobody holds. */
    public Mutex() {}

    /** Returns a future of the lock. Dropped, it takes nothing and passes on its turn. */
    @CheckReturnValue
    public Future<Permit> lock() {
        return permits.acquire(1);
    }

    /** Takes the lock if {@link #lock()} would not have to wait, or else returns null. */
    public @Nullable Permit tryLock() {
        return permits.tryAcquire(1);
    }

    /** Tells whether somebody holds the lock just now. */
    public boolean isLocked() {
        return permits.available() == 0;
    }
}
