package dev.roost.sync.stream;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Failures;
import dev.roost.executor.Resource;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;

/**
 * An unmodifiable list of a stream's items, some of which need releasing. It is a resource itself, so that they are
 * released wherever the list is discarded.
 *
 * @param <T> the type of the items
 */
final class Gathered<T> extends AbstractList<T> implements RandomAccess, Resource {
    private final List<T> items;

    private Gathered(List<T> items) {
        this.items = items;
    }

    /** Returns an unmodifiable view of {@code items}, which nobody may change any more. */
    static <T> List<T> of(List<T> items) {
        for (T item : items) {
            if (item instanceof Resource || item instanceof AsyncCloseable) {
                return new Gathered<>(items);
            }
        }
        return Collections.unmodifiableList(items);
    }

    /** Discards all the items, even if that throws for some. */
    static void discard(List<?> items) {
        Throwable failure = null;
        for (Object item : items) {
            try {
                Source.discard(item);
            } catch (Throwable thrown) {
                failure = Failures.combine(failure, thrown);
            }
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public T get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }

    @Override
    public void close() {
        discard(items);
    }
}
