package dev.roost.sync.stream;

import dev.roost.executor.Context;
import org.jspecify.annotations.Nullable;

/**
 * One stage of a stream. An item passes through a chain of these with no allocation.
 *
 * @param <T> the type of the items
 */
@FunctionalInterface
interface Pull<T> {
    /**
     * Returns the next item. Null means the end if the {@link Source} has ended, and otherwise that a wake is arranged
     * and the next pull has the same context. In a cancelled context it soon throws {@code Cancelled}, having lost nothing.
     */
    @Nullable
    T pull(Context cx) throws Exception;
}
