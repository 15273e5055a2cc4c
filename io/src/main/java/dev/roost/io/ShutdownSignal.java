package dev.roost.io;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import dev.roost.sync.Event;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Tells of SIGINT, SIGTERM or SIGHUP, and holds back the JVM's exit until it is closed, so that a drain can finish.
 *
 * {@snippet :
 * try (var signal = ShutdownSignal.watch()) {
 *     listener.serve(signal.whenReceived(), handler).await();
 * }
 * }
 *
 * <p>The JVM may halt as soon as this is closed, so make it the outermost resource. It is a shutdown hook: other hooks
 * run alongside the drain, and the exit status is the signal's, such as 143. {@link System#exit} means "now", and is not
 * held back, except on a virtual thread, where it cannot be told from a signal.
 */
public final class ShutdownSignal implements Resource {
    private static final Duration HOLD_LIMIT = Duration.ofSeconds(30);
    private static final long CHECK_MILLIS = 100;

    private final Event received = new Event();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    private ShutdownSignal(Duration limit) {
        hook = Thread.ofPlatform().name("roost-shutdown").unstarted(() -> hold(limit));
    }

    /** Like {@link #watch(Duration)}, with a limit of 30 s. */
    public static ShutdownSignal watch() {
        return watch(HOLD_LIMIT);
    }

    /** Starts to watch. After a signal the JVM exits when this is closed, or once {@code limit} has passed. */
    public static ShutdownSignal watch(Duration limit) {
        if (!limit.isPositive()) {
            throw new IllegalArgumentException("The time to hold the exit must be positive, but is " + limit);
        }
        var signal = new ShutdownSignal(limit);
        Runtime.getRuntime().addShutdownHook(signal.hook);
        return signal;
    }

    /** Returns a new future that ends once the JVM has begun to shut down. Dropping it changes nothing. */
    @CheckReturnValue
    public Future<@Nullable Void> whenReceived() {
        return received.whenSet();
    }

    /** Stops watching, and lets an exit that has begun go ahead. */
    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The hook is running, and has just been released.
        }
    }

    private void hold(Duration limit) {
        long start = System.nanoTime();
        received.set();
        try {
            while (!closed.await(CHECK_MILLIS, TimeUnit.MILLISECONDS) && !somebodyCallsExit()) {
                if (System.nanoTime() - start >= TimeUnit.NANOSECONDS.convert(limit)) {
                    LoggerFactory.getLogger(ShutdownSignal.class)
                            .warn("Exiting although the shutdown has not finished within {}", limit);
                    return;
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** A thread in System.exit waits for this hook, and may be the very one that would have closed the signal. */
    private static boolean somebodyCallsExit() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }
}
