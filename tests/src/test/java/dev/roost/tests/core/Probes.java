package dev.roost.tests.core;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Resource;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;

/** Futures that end in a chosen way. */
final class Probes {
    static final Duration SOON = Duration.ofMillis(5);
    static final Duration FOREVER = Duration.ofDays(1);

    private Probes() {}

    /** A hand-written future with no code for cancellation. */
    static <T> Future<T> never() {
        return _ -> Poll.pending();
    }

    static <T> Future<T> failing(Exception failure) {
        return _ -> {
            throw failure;
        };
    }

    /** Waits to be dropped, and then ends as {@code cleanup} does, some time later. */
    static <T> Future<T> whenDropped(Future<T> cleanup) {
        return async(() -> {
            try {
                return Probes.<T>never().await();
            } catch (Cancelled _) {
                sleep(Duration.ofMillis(1)).shield().await();
                return cleanup.shield().await();
            }
        });
    }

    /** Waits to be dropped, and ends as cancelled after a cleanup that suspends. */
    static <T> Future<T> cleaningUpWith(Runnable cleanup) {
        return async(() -> {
            try {
                return Probes.<T>never().await();
            } finally {
                sleep(Duration.ofMillis(1)).shield().await();
                cleanup.run();
            }
        });
    }

    /** Tells whether it is polled in a cancelled context. */
    static Future<Boolean> isCancelled() {
        return cx -> Poll.ready(cx.isCancelled());
    }

    /** Ends with what {@code future} threw, or with null. */
    static Future<Throwable> thrownBy(Future<?> future) {
        return async(() -> {
            try {
                future.await();
                return null;
            } catch (Throwable thrown) {
                return thrown;
            }
        });
    }

    /** Drops {@code future} before its first poll, and ends as it does. */
    static <T> Future<T> dropped(Future<T> future) {
        return new Future<T>() {
            private Region region;

            @Override
            public Poll<T> poll(Context cx) throws Exception {
                if (region == null) {
                    region = cx.child();
                    region.cancel();
                }
                return region.poll(future);
            }
        };
    }

    static void assertCollected(WeakReference<?> reference) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(40))
                .until(() -> {
                    System.gc();
                    return reference.refersTo(null);
                });
    }

    /** A resource that counts its closes. */
    static final class Handle implements Resource {
        final AtomicInteger closes = new AtomicInteger();

        @Override
        public void close() {
            closes.incrementAndGet();
        }
    }
}
