package dev.roost.sync.stream;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A source of an iterable's items.
 *
 * @param <T> the type of the items
 */
final class Iterating<T> extends Source<T> {
    private final Iterable<? extends T> items;
    private @Nullable Iterator<? extends T> iterator;

    Iterating(Iterable<? extends T> items) {
        this.items = items;
    }

    @Override
    public @Nullable T pull(Context cx) {
        if (ended || !cx.checkpoint()) {
            return null;
        }
        cx.throwIfCancelled();
        if (iterator == null) {
            iterator = items.iterator();
        }
        if (iterator.hasNext()) {
            return requireNonNull(iterator.next(), AsyncStream.NULL_ITEM);
        }
        ended = true;
        return null;
    }

    @Override
    Future<@Nullable Void> release() {
        return Async.<@Nullable Void>ready(null);
    }
}
