package dev.roost.sync.stream;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/** A future in a region of its own, which one driver after another polls. Its wakes go to the latest of them. */
final class Detached implements Waker {
    final Future<@Nullable Void> future;
    private final Region region;
    private volatile @Nullable Waker driver;

    Detached(Future<@Nullable Void> future) {
        this.future = future;
        this.region = Region.detached(this);
    }

    /** Polls the future, and tells whether it has ended. */
    @SuppressWarnings("ReferenceEquality")
    boolean poll(Waker waker) throws Exception {
        if (driver != waker) {
            driver = waker;
        }
        return region.poll(future) instanceof Poll.Ready;
    }

    void cancel() {
        region.cancel();
    }

    @Override
    public void wake() {
        Waker waker = driver;
        if (waker != null) {
            waker.wake();
        }
    }
}
