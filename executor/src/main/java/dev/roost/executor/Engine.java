package dev.roost.executor;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The link from this package to its implementation, which the module provides. Not for use by applications.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc allows it on a type
public interface Engine {
    /** Returns a builder with default settings. */
    Roost.Builder builder();

    /** Implements {@link Roost#current()}. */
    Roost current();

    /** Implements {@link Future#await()} on an ordinary thread; {@code shielded} is true for a shield. */
    <T extends @Nullable Object> T await(Future<T> future, boolean shielded) throws Exception;

    /** Implements {@link Region#detached}. */
    Region detached(Waker waker);

    /** Implements {@link Async#sleep}. */
    @CheckReturnValue
    Future<@Nullable Void> sleep(Duration duration);

    /** Implements {@link Async#blocking}; {@code cancel} is the hook, if there is one. */
    @CheckReturnValue
    <T extends @Nullable Object> Future<T> blocking(Callable<T> work, Async.@Nullable Action cancel);

    /** Implements {@link Async#timeLeft}. */
    Optional<Duration> timeLeft();
}
