package dev.roost.sync;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import org.jspecify.annotations.Nullable;

/**
 * A lock for many readers or one writer, which may be held across awaits. Both kinds wait in one line, as they do for a
 * {@link Semaphore}, so neither starves. It is not reentrant: a reader that asks again can wait behind a writer that
 * waits for it.
 */
public final class ReadWriteLock {
    private static final int ALL = Integer.MAX_VALUE;

    private final Permits permits = new Permits(ALL);

    /** Creates a lock that nobody holds. */
    public ReadWriteLock() {}

    /** Returns a future of shared access. Dropped, it takes nothing and passes on its turn. */
    @CheckReturnValue
    public Future<Permit> read() {
        return permits.acquire(1);
    }

    /** Returns a future of sole access. Dropped, it takes nothing and lets in the readers that it held back. */
    @CheckReturnValue
    public Future<Permit> write() {
        return permits.acquire(ALL);
    }

    /** Takes shared access if {@link #read()} would not have to wait, or else returns null. */
    public @Nullable Permit tryRead() {
        return permits.tryAcquire(1);
    }

    /** Takes sole access if {@link #write()} would not have to wait, or else returns null. */
    public @Nullable Permit tryWrite() {
        return permits.tryAcquire(ALL);
    }
}
