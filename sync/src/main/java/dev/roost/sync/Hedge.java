package dev.roost.sync;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.Block;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts tail latency by starting a slow request again, and taking whichever answers first. Meant for static import. */
public final class Hedge {
    private Hedge() {}

    /**
     * Returns a future that runs {@code block} up to {@code attempts} times, side by side. Each attempt starts once the
     * one before it has run for {@code delay} or has failed; with a delay of zero or less, all start together. It ends
     * as {@link Async#firstSuccess} does: the first value drops the other attempts, and it fails only if all do.
     * Cancellation drops them all.
     *
     * @throws IllegalArgumentException if {@code attempts} is less than 1
     */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> hedge(int attempts, Duration delay, Block<T> block) {
        if (attempts < 1) {
            throw new IllegalArgumentException("A hedge needs at least 1 attempt, not " + attempts + ".");
        }
        requireNonNull(delay, "delay");
        requireNonNull(block, "block");
        List<Future<T>> arms = new ArrayList<>();
        var go = new Event();
        go.set();
        for (int i = 0; i < attempts; i++) {
            var next = new Event();
            arms.add(attempt(go, block, delay, next));
            go = next;
        }
        return Async.firstSuccess(arms);
    }

    private static <T extends @Nullable Object> Future<T> attempt(
            Event go, Block<T> block, Duration delay, Event next) {
        return Async.async(() -> {
            go.whenSet().await();
            try {
                return Async.<T>race(block.start(), Hedge.<T>setAfter(delay, next))
                        .await();
            } catch (Exception e) {
                next.set();
                throw e;
            }
        });
    }

    /** Returns a future that sets the event after the delay, and then never ends. */
    private static <T extends @Nullable Object> Future<T> setAfter(Duration delay, Event event) {
        return Async.async(() -> {
            Async.sleep(delay).await();
            event.set();
            Future<T> never = _ -> Poll.pending();
            return never.await();
        });
    }
}
