package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/**
 * The values of {@link Async#both}.
 *
 * @param <A> the type of the first value
 * @param <B> the type of the second value
 * @param first the first future's value
 * @param second the second future's value
 */
public record Pair<A extends @Nullable Object, B extends @Nullable Object>(A first, B second) {}
