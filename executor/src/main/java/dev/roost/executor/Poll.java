package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/**
 * The outcome of one {@link Future#poll}.
 *
 * @param <T> the type of the future's value
 */
public sealed interface Poll<T extends @Nullable Object> {
    /** Returns the outcome of a future that has ended with {@code value}. */
    static <T extends @Nullable Object> Poll<T> ready(T value) {
        return new Ready<>(value);
    }

    /** Returns the outcome of a future that has ended and has no value to give. */
    static Poll<@Nullable Void> done() {
        return Ready.DONE;
    }

    /** Returns the outcome of a future that must be polled again. */
    @SuppressWarnings("unchecked")
    static <T extends @Nullable Object> Poll<T> pending() {
        return (Poll<T>) Pending.INSTANCE;
    }

    /**
     * The future has ended.
     *
     * @param <T> the type of the value
     * @param value what it ended with
     */
    record Ready<T extends @Nullable Object>(T value) implements Poll<T> {
        private static final Poll<@Nullable Void> DONE = new Ready<@Nullable Void>(null);
    }

    /**
     * The future has not ended.
     *
     * @param <T> the type of the value to come
     */
    record Pending<T extends @Nullable Object>() implements Poll<T> {
        private static final Poll<?> INSTANCE = new Pending<>();
    }
}
