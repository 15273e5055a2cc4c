package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/**
 * A future whose {@link Future#discard} may have more to release than its value shows. A scope asks, so that it remembers
 * only the finished tasks that it may have to discard. Not for use by applications.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows it on a type
public interface Disposal {
    /** Tells whether the value that this future has ended with has a disposer, or was made from a resource. */
    boolean needsDisposal();

    /** Asks {@code ended}, if it can tell. */
    static boolean isNeededBy(@Nullable Future<?> ended) {
        return ended instanceof Disposal disposal && disposal.needsDisposal();
    }

    /** Tells whether {@link Future#discard} releases {@code value} by default. */
    static boolean isResource(@Nullable Object value) {
        return value instanceof Resource || value instanceof AsyncCloseable;
    }
}
