package dev.roost.executor.runtime;

import dev.roost.executor.Async;
import dev.roost.executor.Engine;
import dev.roost.executor.Future;
import dev.roost.executor.Region;
import dev.roost.executor.Roost;
import dev.roost.executor.Waker;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link Engine}, which the API finds as a service. */
public final class LocalEngine implements Engine {
    /** Called by the service loader. */
    public LocalEngine() {}

    @Override
    public Roost.Builder builder() {
        return new RuntimeBuilder();
    }

    @Override
    public Roost current() {
        return Node.current().runtime();
    }

    @Override
    public <T extends @Nullable Object> T await(Future<T> future, boolean shielded) throws Exception {
        return ThreadRoot.forBlocking("await() or close()").await(future, shielded);
    }

    @Override
    public Region detached(Waker waker) {
        return new DetachedRegion(waker, Node.current());
    }

    @Override
    public Future<@Nullable Void> sleep(Duration duration) {
        return new Sleep(duration);
    }

    @Override
    public <T extends @Nullable Object> Future<T> blocking(Callable<T> work, Async.@Nullable Action cancel) {
        return new Blocking<>(work, cancel);
    }

    @Override
    public Optional<Duration> timeLeft() {
        return TimedRegion.timeLeft(Node.current());
    }
}
