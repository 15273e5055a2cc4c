package dev.roost.sync;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.roost.executor.Async;
import dev.roost.executor.Block;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.executor.VoidBlock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable policy for trying again after a failure, with exponential backoff and jitter.
 *
 * {@snippet :
 * Retry retry = Retry.attempts(4).when(e -> e instanceof IOException);
 * Quote quote = retry.run(() -> fetch(symbol).timeout(ofSeconds(1)).await()).await();
 * }
 */
public final class Retry {
    private static final int MAX_SUPPRESSED = 8;

    private final int attempts;
    private final long firstPause;
    private final long longestPause;
    private final double jitter;
    private final Predicate<? super Exception> retryable;

    private Retry(
            int attempts, long firstPause, long longestPause, double jitter, Predicate<? super Exception> retryable) {
        this.attempts = attempts;
        this.firstPause = firstPause;
        this.longestPause = longestPause;
        this.jitter = jitter;
        this.retryable = retryable;
    }

    /**
     * Returns a policy that makes up to {@code attempts} attempts in all. It retries after any {@link Exception}, backs
     * off from 100 ms to 10 s, and has a jitter of one half.
     *
     * @throws IllegalArgumentException if {@code attempts} is less than 1
     */
    public static Retry attempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("A retry needs at least 1 attempt, not " + attempts + ".");
        }
        return new Retry(attempts, 100_000_000, 10_000_000_000L, 0.5, _ -> true);
    }

    /**
     * Returns this policy with pauses that start at {@code first} and double up to {@code longest}.
     *
     * @throws IllegalArgumentException if {@code first} is negative, or {@code longest} is less than it
     */
    public Retry backoff(Duration first, Duration longest) {
        if (first.isNegative() || longest.compareTo(first) < 0) {
            throw new IllegalArgumentException(
                    "Backoff needs 0 <= first <= longest, not first " + first + " and longest " + longest + ".");
        }
        return new Retry(attempts, NANOSECONDS.convert(first), NANOSECONDS.convert(longest), jitter, retryable);
    }

    /**
     * Returns this policy with each pause cut short at random by up to {@code fraction} of it. The runtime's clock seeds
     * the randomness, so a run on virtual time can be replayed.
     *
     * @throws IllegalArgumentException unless {@code fraction} is from 0 to 1
     */
    public Retry jitter(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new IllegalArgumentException("Jitter is a fraction from 0 to 1, not " + fraction + ".");
        }
        return new Retry(attempts, firstPause, longestPause, fraction, retryable);
    }

    /** Returns this policy, retrying only after the exceptions that {@code retryable} accepts. */
    public Retry when(Predicate<? super Exception> retryable) {
        return new Retry(attempts, firstPause, longestPause, jitter, requireNonNull(retryable, "retryable"));
    }

    /**
     * Returns a future that runs {@code block} until it succeeds or the policy gives up. It then throws the last failure,
     * with the first eight suppressed on it. Errors are never retried. Cancellation drops the attempt or the pause, and
     * starts no other.
     */
    @CheckReturnValue
    public <T extends @Nullable Object> Future<T> run(Block<T> block) {
        requireNonNull(block, "block");
        return Async.async(() -> {
            List<Exception> earlier = new ArrayList<>();
            long pause = firstPause;
            for (int attempt = 1; ; attempt++) {
                try {
                    return block.start().await();
                } catch (Exception e) {
                    if (attempt == attempts || !retryable.test(e)) {
                        earlier.forEach(other -> Failures.combine(e, other));
                        throw e;
                    }
                    if (earlier.size() < MAX_SUPPRESSED) {
                        earlier.add(e);
                    }
                }
                (pause == 0 ? Async.yieldNow() : Async.sleep(jittered(pause))).await();
                pause += Math.min(pause, longestPause - pause);
            }
        });
    }

    /** Like {@link #run(Block)}, for a block that returns nothing. */
    @CheckReturnValue
    public Future<@Nullable Void> run(VoidBlock block) {
        requireNonNull(block, "block");
        return this.<@Nullable Void>run(() -> {
            return block.start().await();
        });
    }

    private Duration jittered(long pause) {
        double random = new SplittableRandom(Roost.current().nanoTime()).nextDouble();
        return Duration.ofNanos(pause - (long) (pause * jitter * random));
    }
}
