package dev.roost.sync.stream;

import dev.roost.executor.Async;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import org.jspecify.annotations.Nullable;

/**
 * A source that runs one future for each item, in the consumer's context.
 *
 * @param <T> the type of the items
 */
abstract class Repeater<T> extends Source<T> {
    private @Nullable Step<T> step;

    /** Returns a future of the next item, or of null at the end. */
    abstract Future<? extends @Nullable T> next();

    @Override
    public final @Nullable T pull(Context cx) throws Exception {
        Step<T> current = step;
        if (current == null) {
            if (ended || !cx.checkpoint()) {
                return null;
            }
            cx.throwIfCancelled();
            current = new Step<>(next(), cx.child());
        }
        step = null;
        if (current.region.poll(current.future) instanceof Poll.Ready<? extends @Nullable T> ready) {
            ended = ready.value() == null;
            return ready.value();
        }
        step = current;
        return null;
    }

    @Override
    Future<@Nullable Void> release() {
        return Async.<@Nullable Void>ready(null);
    }

    @Override
    final @Nullable Future<?> awaited() {
        Step<T> current = step;
        return current == null ? null : current.future;
    }

    private record Step<T>(Future<? extends @Nullable T> future, Region region) {}
}
