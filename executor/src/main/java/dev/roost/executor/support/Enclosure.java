package dev.roost.executor.support;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import org.jspecify.annotations.Nullable;

/** A scope as woven code sees it: a resource that decides what its try statement throws. */
public interface Enclosure extends AsyncCloseable {
    /** Returns the context that the body of the try statement runs in, or null if it needs none of its own. */
    @Nullable
    Context body();

    /**
     * Returns the work of closing, which ignores cancellation.
     *
     * @param failure what the body threw, if anything. If the result then fails, its failure takes the place of this
     *     one, which is already suppressed on it if real.
     */
    Future<@Nullable Void> closingAfter(@Nullable Throwable failure);

    /** Forks {@code future} and returns its task, noting {@code site}, as in {@code pkg.Type.method(File.java:12)}. */
    Future<?> fork(Future<?> future, String site);
}
