package dev.roost.testkit;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The thread that runs a test's code. Since it is not the caller's, a hang that ignores interrupts can be reported. */
final class TestThread {
    static final Duration DEFAULT_LIMIT = Duration.ofSeconds(45);

    private static final long CHECK_MILLIS = 50;

    /** A part of a test. */
    @FunctionalInterface
    interface Step {
        void run() throws Throwable;
    }

    /** What became of a step. */
    sealed interface Outcome {
        /** It returned, or else threw {@code failure}. */
        record Ended(@Nullable Throwable failure) implements Outcome {}

        /** It is still running, and {@code verdict} says why it was given up on. */
        record Hung(String verdict) implements Outcome {}
    }

    private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newThread);
    private volatile Thread thread = Thread.currentThread(); // replaced by the first step

    // Owned by the caller.
    private CompletableFuture<Outcome> latest = CompletableFuture.completedFuture(new Outcome.Ended(null));

    /** Runs {@code step}, and waits until it ends, is {@code stuck}, passes {@code limit} or the caller is interrupted. */
    Outcome run(Step step, Duration limit, BooleanSupplier stuck) {
        latest = CompletableFuture.supplyAsync(() -> attempt(step), executor);
        return await(limit, stuck);
    }

    /** Interrupts the step that hung, and tells whether that ended it within {@code limit}. */
    boolean interrupt(Duration limit) {
        thread.interrupt();
        return await(limit, () -> false) instanceof Outcome.Ended;
    }

    StackTraceElement[] stack() {
        return thread.getStackTrace();
    }

    /** Lets the thread end once its step has. */
    void retire() {
        executor.shutdown();
    }

    private Outcome await(Duration limit, BooleanSupplier stuck) {
        long start = System.nanoTime();
        while (true) {
            try {
                return latest.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                if (stuck.getAsBoolean()) {
                    return new Outcome.Hung("Deadlock: everything is waiting, and no timer is set");
                }
                if (Duration.ofNanos(System.nanoTime() - start).compareTo(limit) >= 0) {
                    return new Outcome.Hung("Timed out after " + limit.toSeconds() + " s of real time");
                }
            } catch (InterruptedException _) {
                return new Outcome.Hung("Timed out, or was interrupted");
            } catch (ExecutionException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }

    private static Outcome attempt(Step step) {
        try {
            step.run();
            return new Outcome.Ended(null);
        } catch (Throwable failure) {
            return new Outcome.Ended(failure);
        }
    }

    private Thread newThread(Runnable body) {
        Thread created = Thread.ofPlatform().name("roost-test").daemon().unstarted(body);
        thread = created;
        return created;
    }
}
