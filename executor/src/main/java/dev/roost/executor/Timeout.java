package dev.roost.executor;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** {@link Future#timeout}. */
final class Timeout<T extends @Nullable Object> extends Enclosed<T> {
    private final Duration limit;

    Timeout(Future<T> inner, Duration limit) {
        super(inner);
        this.limit = limit;
    }

    @Override
    Region open(Context cx) {
        return cx.child(limit);
    }

    @Override
    Throwable translate(Cancelled cancelled, Region region, Context cx) {
        if (!region.wasCancelled() || cx.isCancelled()) {
            return cancelled;
        }
        Throwable failure = Failures.real(cancelled);
        return failure != null ? failure : new TimeoutException("Timed out after " + limit);
    }

    @Override
    public void describe(Description description) {
        super.describe(description.line("timeout " + limit));
    }
}
