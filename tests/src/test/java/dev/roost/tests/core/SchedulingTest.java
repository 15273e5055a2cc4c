package dev.roost.tests.core;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.executor.Waker;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Polls and wakes, fairness, and trees of great width and depth. */
class SchedulingTest extends OnTwoWorkers {
    @Test
    void aTaskIsNeverPolledTwiceAtOnceAndSeesEveryWake() throws Exception {
        int wakers = 3;
        int wakesEach = 20_000;
        var waker = new CompletableFuture<Waker>();
        var sent = new AtomicInteger();
        var inside = new AtomicInteger();
        Future<Void> counter = cx -> {
            assertThat(inside.incrementAndGet()).isEqualTo(1);
            waker.complete(cx.waker());
            boolean done = sent.get() == wakers * wakesEach;
            inside.decrementAndGet();
            return done ? Poll.done() : Poll.pending();
        };
        for (int i = 0; i < wakers; i++) {
            Thread.ofPlatform().daemon().start(() -> {
                for (int wake = 0; wake < wakesEach; wake++) {
                    sent.incrementAndGet();
                    waker.join().wake();
                }
            });
        }
        roost.run(counter);
    }

    @ParameterizedTest
    @EnumSource
    void noWakeIsLostBetweenAWaiterAndWorkersThatFallAsleep(Waiter waiter) throws Exception {
        int sum = waiter.inScope(roost, scope -> {
            int total = 0;
            for (int i = 0; i < 1_000; i++) {
                total += scope.fork(blocking(() -> 1)).await();
            }
            return total;
        });
        assertThat(sum).isEqualTo(1_000);
    }

    @Test
    void anIdleTaskIsNeverPolled() throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(gate.openedByWaiting(_ -> {
                events.add("poll");
                return Poll.pending();
            }));
            gate.opened().await();
            for (int i = 0; i < 20; i++) {
                scope.fork(sleep(Duration.ofMillis(1))).await();
            }
            assertThat(events).containsExactly("poll");
        }
    }

    enum Hog {
        READY_LOOP,
        TIMEOUT_LOOP,
        YIELD_LOOP,
        PING_PONG,
        FORK_CHAIN,
        FORK_AND_AWAIT,
        CHECKPOINT_LOOP;

        void start(Scope scope, Gate stop) {
            switch (this) {
                case READY_LOOP -> repeat(scope, stop, () -> ready(1));
                case TIMEOUT_LOOP -> repeat(scope, stop, () -> ready(1).timeout(FOREVER));
                case YIELD_LOOP -> repeat(scope, stop, () -> yieldNow());
                case FORK_AND_AWAIT -> repeat(scope, stop, () -> scope.fork(ready(1)));
                case PING_PONG -> {
                    var other = new AtomicReference<Waker>(() -> {});
                    Future<Void> player = cx -> {
                        other.getAndSet(cx.waker()).wake();
                        return Poll.pending();
                    };
                    scope.fork(player);
                    scope.fork(player);
                }
                case FORK_CHAIN -> {
                    if (!stop.isOpen()) {
                        scope.fork(() -> start(scope, stop));
                    }
                }
                case CHECKPOINT_LOOP -> {
                    Future<Void> loop = cx -> {
                        while (cx.checkpoint()) {
                            cx.throwIfCancelled();
                        }
                        return Poll.pending();
                    };
                    scope.fork(loop);
                }
            }
        }

        private static void repeat(Scope scope, Gate stop, Supplier<Future<?>> step) {
            scope.fork(() -> {
                while (!stop.isOpen()) {
                    step.get().await();
                }
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void onOneWorkerAHogStarvesNoSiblingTimerOutsiderOrSocket(Hog hog) throws Exception {
        try (var single = Roost.builder().workers(1).build();
                var _ = single.enter();
                var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                var scope = Scope.open()) {
            hog.start(scope, gate);
            Task<Void> accepting = scope.fork(() -> listener.accept().await().close());
            scope.fork(() -> {
                        yieldNow().await();
                        sleep(SOON).await();
                        blocking(() -> 1).await();
                        TcpStream.connect(listener.localAddress()).await().close();
                        accepting.await();
                        gate.open();
                    })
                    .await();
        }
        assertThat(gate.isOpen()).isTrue();
    }

    @Test
    void childrenThatNeverSuspendSpreadOverAllWorkers() throws Exception {
        int workers = 4;
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        try (var wide = Roost.builder().workers(workers).build()) {
            Waiter.BLOCK.inScope(wide, scope -> {
                for (int i = 0; i < workers; i++) {
                    scope.fork(() -> {
                        threads.add(Thread.currentThread());
                        while (threads.size() < workers) {
                            Thread.onSpinWait();
                        }
                    });
                }
                return scope.join().await();
            });
        }
        assertThat(threads).hasSize(workers);
    }

    @Test
    void timersNeverFireEarly() throws Exception {
        var random = new Random(1);
        try (var scope = Scope.open()) {
            for (int i = 0; i < 2_000; i++) {
                Duration duration = Duration.ofNanos(1 + random.nextLong(150_000_000));
                Future<?> wait = i % 2 == 0 ? sleep(duration) : thrownBy(never().timeout(duration));
                scope.fork(() -> {
                    long start = System.nanoTime();
                    wait.await();
                    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(duration.toNanos());
                });
            }
            scope.join().await();
        }
    }

    @Test
    void aMillionParkedTasksAreAllDropped() throws Exception {
        int count = 1_000_000;
        var parked = new AtomicInteger();
        var ended = new AtomicInteger();
        Waiter.BLOCK.inScope(roost, scope -> {
            for (int i = 0; i < count; i++) {
                scope.fork(() -> {
                    try {
                        if (parked.incrementAndGet() == count) {
                            gate.open();
                        }
                        never().await();
                    } finally {
                        ended.incrementAndGet();
                    }
                });
            }
            gate.opened().await();
            return assertThat(ended).hasValue(0);
        });
        assertThat(ended).hasValue(count);
    }

    private Future<Void> nest(int levels, AtomicInteger unwound, Future<Void> innermost) {
        return async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(levels == 1 ? innermost : nest(levels - 1, unwound, innermost))
                        .await();
            } finally {
                assertThat(unwound.incrementAndGet()).isEqualTo(levels);
            }
        });
    }

    @Test
    void aChainOfAHundredThousandScopesIsCancelledAndUnwindsFromTheInside() throws Exception {
        var unwound = new AtomicInteger();
        try (var scope = Scope.open()) {
            scope.fork(nest(100_000, unwound, gate.openedByWaiting(never())));
            gate.opened().await();
        }
        assertThat(unwound).hasValue(100_000);
    }

    @Test
    void aFailureClimbsAChainOfAHundredThousandScopes() {
        var unwound = new AtomicInteger();
        assertThatThrownBy(() -> roost.run(nest(100_000, unwound, failing(boom))))
                .isSameAs(boom)
                .hasNoSuppressedExceptions();
        assertThat(unwound).hasValue(100_000);
    }
}
