package dev.roost.tests.core;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.never;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Async;
import dev.roost.executor.Block;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import dev.roost.scope.TaskLocal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which runtime work belongs to, and what closing one does. */
class RuntimeLifecycleTest extends OnTwoWorkers {
    @Test
    void theCurrentRuntimeIsTheTasksOrTheEnteredOrTheDefault() throws Exception {
        Roost fallback = CompletableFuture.supplyAsync(Roost::current, Thread::startVirtualThread)
                .get();
        assertThat(fallback).isNotSameAs(roost);
        assertThatIllegalStateException().isThrownBy(fallback::close).withMessageContaining("default");
        try (var other = Roost.builder().workers(1).build()) {
            assertThat(other.run(async(() -> Roost.current()))).isSameAs(other);
            assertThat(Roost.current()).isSameAs(roost);
            try (var _ = other.enter()) {
                assertThat(Roost.current()).isSameAs(other);
            }
            assertThat(Roost.current()).isSameAs(roost);
        }
    }

    @Test
    void aForkRunsOnItsScopesRuntimeWhoeverForksIt() throws Exception {
        try (var other = Roost.builder().workers(1).build();
                var scope = Scope.open()) {
            assertThat(other.run(async(() -> scope.fork(() -> Roost.current()).await())))
                    .isSameAs(roost);
        }
    }

    @Test
    void runtimesAreLeftInTheReverseOrderOfEntering() {
        try (var first = Roost.builder().build();
                var second = Roost.builder().build();
                var outer = first.enter();
                var _ = second.enter()) {
            assertThatIllegalStateException().isThrownBy(outer::close).withMessageContaining("reverse order");
        }
    }

    @Test
    void aScopesFailureReachesItsThreadWhileThatWaitsInAnotherRuntime() {
        try (var other = Roost.builder().workers(1).build()) {
            assertThatThrownBy(() -> {
                        try (var scope = Scope.open()) {
                            scope.fork(() -> {
                                gate.opened().await();
                                throw boom;
                            });
                            other.run(gate.openedByWaiting(untilDropped("cleaned")));
                        }
                    })
                    .isSameAs(boom);
        }
        assertThat(events).containsExactly("cleaned");
    }

    @ParameterizedTest
    @EnumSource
    void closingCancelsTheWorkOfOtherThreadsAndWaitsForIt(Waiter waiter) throws Exception {
        var thrown = CompletableFuture.supplyAsync(
                () -> catchThrowable(() -> waiter.inScope(roost, scope -> {
                    scope.fork(untilDropped("child"));
                    return scope.fork(gate.openedByWaiting(blocking(() -> Thread.sleep(FOREVER))))
                            .await();
                })),
                Thread::startVirtualThread);
        Awaitility.await().pollDelay(Duration.ZERO).until(gate::isOpen);
        roost.close();
        assertThat(events).containsExactly("child");
        assertThat(thrown.get()).isInstanceOf(CancellationException.class);
    }

    @Test
    void closingEndsAScopeThatWasLeftOpenAndStopsTheThreads() throws Exception {
        Scope kept = Scope.supervised(events::add);
        kept.fork(untilDropped("cleaned"));
        Thread worker = kept.fork(() -> Thread.currentThread()).await();
        Thread.currentThread().interrupt();
        roost.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(events).containsExactly("cleaned");
        assertThat(worker.isAlive()).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> kept.fork(ready(1)));
        kept.close();
    }

    @Test
    void closingClosesTheSockets() throws Exception {
        InetSocketAddress address = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .localAddress();
        roost.close();
        try (var successor = new ServerSocket()) {
            successor.bind(address);
            assertThat(successor.isBound()).isTrue();
        }
    }

    @Test
    void aClosedRuntimeRefusesWork() {
        roost.close();
        assertThatIllegalStateException().isThrownBy(() -> roost.run(ready(1))).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(sleep(SOON)::await).withMessageContaining("closed");
        assertThatIllegalStateException().isThrownBy(() -> Scope.supervised(events::add));
        assertThatThrownBy(never()::await).isInstanceOf(CancellationException.class);
        assertThatIllegalStateException().isThrownBy(blocking(() -> events.add("ran"))::await);
        assertThat(events).isEmpty();
    }

    @Test
    void aTimeoutOnAClosedRuntimeDropsWhatItStarted() {
        roost.close();
        Future<Void> started = cx -> {
            events.add(cx.isCancelled());
            return Poll.pending();
        };
        assertThatThrownBy(started.timeout(FOREVER)::await).isInstanceOf(CancellationException.class);
        assertThat(events).containsExactly(false, true);
    }

    @Test
    void aRuntimesOwnWorkCannotCloseIt() {
        Runnable close = roost::close;
        assertThatIllegalStateException().isThrownBy(() -> inTask(() -> close.run()));
        assertThatIllegalStateException().isThrownBy(blocking(() -> close.run())::await);
        try (var other = Roost.builder().build()) {
            assertThatIllegalStateException().isThrownBy(blocking(() -> {
                try (var _ = other.enter()) {
                    close.run();
                }
            })::await);
        }
    }

    @Test
    void workThatRacesWithClosingIsRefusedOrWaitedFor() throws Exception {
        for (int round = 0; round < 100; round++) {
            var running = new AtomicInteger();
            Roost closing = Roost.builder().workers(2).build();
            var started = new Gate();
            var thrown = CompletableFuture.supplyAsync(
                    () -> catchThrowable(() -> {
                        while (true) {
                            closing.run(async(() -> {
                                running.incrementAndGet();
                                started.open();
                                try {
                                    yieldNow().await();
                                } finally {
                                    running.decrementAndGet();
                                }
                            }));
                        }
                    }),
                    Thread::startVirtualThread);
            started.opened().await();
            closing.close();
            assertThat(running).hasValue(0);
            assertThat(thrown.get()).isInstanceOf(IllegalStateException.class).hasMessageContaining("closed");
        }
    }

    @Test
    void badArgumentsAreRefusedAtTheCall() {
        var local = new TaskLocal<String>();
        try (var scope = Scope.open()) {
            List<Callable<?>> nulls = List.of(
                    () -> async((Block<?>) null),
                    () -> sleep(null),
                    () -> ready(1).timeout(null),
                    () -> blocking((Callable<?>) null),
                    () -> blocking((Async.Action) null),
                    () -> blocking(() -> 1, null),
                    () -> race(ready(1), null),
                    () -> all(Arrays.asList(ready(1), null)),
                    () -> Region.detached(null),
                    () -> Scope.supervised(null),
                    () -> scope.fork((Future<?>) null),
                    () -> scope.fork((Block<?>) null),
                    () -> scope.drain(null),
                    () -> local.with(null, ready(1)),
                    () -> local.with("x", null),
                    () -> local.call(null, () -> 1),
                    () -> roost.run(null),
                    () -> Roost.builder().reactor((String) null),
                    () -> Roost.builder().clock(null));
            assertThat(nulls)
                    .allSatisfy(call -> assertThatNullPointerException().isThrownBy(call::call));
        }
        List<Callable<?>> outOfRange = List.of(
                () -> race(List.of()),
                () -> Roost.builder().workers(0),
                () -> Roost.builder().workers(-1),
                () -> Roost.builder().reactor("none").build());
        assertThat(outOfRange)
                .allSatisfy(call -> assertThatIllegalArgumentException().isThrownBy(call::call));
    }
}
