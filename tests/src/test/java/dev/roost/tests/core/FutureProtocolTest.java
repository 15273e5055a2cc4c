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
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.roost.executor.Async;
import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Block;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.executor.Waker;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.scope.TaskLocal;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Futures are lazy, are awaited once, and are dropped by being polled. */
class FutureProtocolTest extends OnTwoWorkers {
    private static final TaskLocal<String> LOCAL = new TaskLocal<>();

    @Test
    void nothingRunsBeforeTheFirstPoll() throws Exception {
        Future<List<Boolean>> work = all(List.of(async(() -> events.add("block")), blocking(() -> events.add("call"))));
        sleep(SOON).await();
        assertThat(events).isEmpty();
        work.await();
        assertThat(events).containsExactly("block", "call");
    }

    static Stream<Named<Supplier<Future<?>>>> finishing() {
        return Stream.of(
                named("block", () -> async(() -> 1)),
                named("ready", () -> ready(1)),
                named("sleep", () -> sleep(SOON)),
                named("yieldNow", () -> yieldNow()),
                named("blocking", () -> blocking(() -> 1)),
                named("timeout", () -> ready(1).timeout(FOREVER)),
                named("shield", () -> ready(1).shield()),
                named("race", () -> race(ready(1), ready(2))),
                named("all", () -> all(List.of(ready(1)))),
                named("empty all", () -> all(List.of())),
                named("binding", () -> LOCAL.with("x", ready(1))));
    }

    @ParameterizedTest
    @MethodSource("finishing")
    void aSecondAwaitThrows(Supplier<Future<?>> maker) throws Exception {
        Future<?> onThread = maker.get();
        onThread.await();
        assertThatIllegalStateException().isThrownBy(onThread::await).withMessageContaining("already awaited");

        Future<?> inBlock = maker.get();
        Throwable second = inTask(() -> {
            inBlock.await();
            return thrownBy(inBlock).await();
        });
        assertThat(second).isInstanceOf(IllegalStateException.class).hasMessageContaining("already awaited");
    }

    static Stream<Named<Supplier<Future<?>>>> waiting() {
        return Stream.of(
                named("block", () -> async(() -> never().await())),
                named("sleep", () -> sleep(FOREVER)),
                named("blocking", () -> blocking(() -> Thread.sleep(FOREVER))),
                named("timeout", () -> never().timeout(FOREVER)),
                named("race", () -> race(never(), never())));
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void aSecondOwnerIsRefusedAndTheFirstGoesOn(Supplier<Future<?>> maker) throws Exception {
        Future<?> shared = maker.get();
        try (var scope = Scope.open()) {
            Task<?> first = scope.fork(gate.openedByWaiting(shared));
            gate.opened().await();
            assertThatIllegalStateException().isThrownBy(shared::await).withMessageContaining("already awaited");
            assertThat(first.isDone()).isFalse();
        }
    }

    @Test
    void aFinishedTaskCanBeAwaitedAgainEvenAfterItsScopeHasClosed() throws Exception {
        Task<String> task;
        try (var scope = Scope.open()) {
            task = scope.fork(ready("value"));
            assertThat(List.of(task.await(), task.await())).containsOnly("value");
        }
        assertThat(task.await()).isEqualTo("value");
    }

    enum Drop {
        SCOPE_CLOSES,
        LOSES_A_RACE,
        TIMES_OUT,
        AWAITER_IS_CANCELLED;

        Future<Void> of(Future<?> future) {
            var waiting = new Gate();
            Future<?> watched = waiting.openedByWaiting(future);
            return async(() -> {
                try (var scope = Scope.open()) {
                    switch (this) {
                        case SCOPE_CLOSES -> {
                            scope.fork(watched);
                            waiting.opened().await();
                        }
                        case LOSES_A_RACE ->
                            Async.<Object>race(watched, ready(1)).await();
                        case TIMES_OUT ->
                            assertThat(thrownBy(watched.timeout(SOON)).await()).isInstanceOf(TimeoutException.class);
                        case AWAITER_IS_CANCELLED -> {
                            Task<?> awaiter = scope.fork(() -> watched.await());
                            waiting.opened().await();
                            awaiter.cancel();
                            scope.join().await();
                        }
                    }
                }
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void plainPendingEndsADroppedFutureAfterOnePoll(Drop drop) throws Exception {
        roost.run(drop.of(cx -> {
            events.add(cx.isCancelled());
            return Poll.pending();
        }));
        assertThat(events).startsWith(false).endsWith(true).containsOnlyOnce(true);
    }

    @ParameterizedTest
    @EnumSource
    void aFutureThatSaysItIsCleaningUpIsWaitedForThroughAWrapper(Drop drop) throws Exception {
        Future<Void> inner = cx -> {
            if (!cx.isCancelled() || events.size() == 3) {
                return Poll.pending();
            }
            events.add("step");
            Thread.startVirtualThread(cx.waker()::wake);
            return cx.cleaningUp();
        };
        Future<Void> wrapper = cx -> inner.poll(cx);
        roost.run(drop.of(wrapper));
        assertThat(events).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource
    void aDroppedBlockFinishesItsCleanup(Drop drop) throws Exception {
        roost.run(drop.of(untilDropped("cleaned")));
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void aWrapperThatNoticesCancellationAfterPollingABlockDoesNotEndIt() throws Exception {
        try (var scope = Scope.open()) {
            Future<Void> block = untilDropped("cleaned");
            Future<Void> wrapper = cx -> {
                Poll<Void> poll = block.poll(cx);
                scope.cancel();
                assertThat(cx.isCancelled()).isTrue();
                return poll;
            };
            scope.fork(wrapper);
            scope.join().await();
        }
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void aPollThatReturnsNullIsExplained() {
        Future<Void> broken = _ -> null;
        assertThatNullPointerException().isThrownBy(broken::await).withMessageContaining("Poll.pending()");
        assertThatNullPointerException()
                .isThrownBy(() -> inTask(() -> broken.await()))
                .withMessageContaining("Poll.pending()");
    }

    @Test
    void aWakerMayBeUsedAfterTheEnd() throws Exception {
        Future<Waker> leak = cx -> {
            events.add("poll");
            return Poll.ready(cx.waker());
        };
        Waker waker = roost.run(leak);
        waker.wake();
        waker.wake();
        roost.close();
        waker.wake();
        assertThat(events).containsExactly("poll");
    }

    private static <T> Future<T> thrice(Block<T> attempt) {
        return async(() -> {
            for (int left = 2; left > 0; left--) {
                try {
                    return attempt.start().await();
                } catch (IOException _) {
                    yieldNow().await();
                }
            }
            return attempt.start().await();
        });
    }

    @Test
    void aUsersMethodCanTakeABlockAndStartItRepeatedly() throws Exception {
        var attempts = new AtomicInteger();
        int value = roost.run(thrice(() -> {
            sleep(SOON).await();
            if (attempts.incrementAndGet() < 3) {
                throw boom;
            }
            return attempts.get();
        }));
        assertThat(value).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void awaitThrowsTheOriginalWhateverItsKind(Waiter waiter) {
        for (Throwable thrown : List.of(boom, new ArithmeticException(), new AssertionError(), new Throwable())) {
            Future<Object> future = async(() -> {
                yieldNow().await();
                throw Failures.rethrow(thrown);
            });
            assertThatThrownBy(() -> waiter.await(roost, future)).isSameAs(thrown);
        }
    }

    @Test
    void awaitUncheckedThrowsCheckedFailuresAsTheyAre() throws Exception {
        assertThat(ready(1).awaitUnchecked()).isEqualTo(1);
        assertThatThrownBy(failing(boom)::awaitUnchecked).isSameAs(boom);
        assertThatThrownBy(() -> inTask(() -> {
                    sleep(SOON).awaitUnchecked();
                    return failing(boom).awaitUnchecked();
                }))
                .isSameAs(boom);
    }

    @Test
    void awaitingAndClosingInABlockLeaveTheWorkerFree() throws Exception {
        AsyncCloseable resource = () -> gate.opened();
        try (var single = Roost.builder().workers(1).build()) {
            single.run(async(() -> {
                try (var scope = Scope.open();
                        resource) {
                    scope.fork(gate::open);
                }
            }));
        }
        assertThat(gate.isOpen()).isTrue();
    }

    @Test
    void closingBlocksAnOrdinaryThread() {
        AsyncCloseable resource = () -> async(() -> {
            sleep(SOON).await();
            events.add("closed");
        });
        resource.close();
        assertThat(events).containsExactly("closed");
    }

    @Test
    void aTaskCannotBlockOutsideABlock() {
        Callable<?> awaiting = () -> ready(1).await();
        Callable<?> opening = () -> {
            try (var scope = Scope.open()) {
                return scope.toString();
            }
        };
        for (Callable<?> call : List.of(awaiting, opening, () -> roost.run(ready(1)))) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> inTask(() -> call.call()))
                    .withMessageContaining("async block");
            assertThatIllegalStateException()
                    .isThrownBy(() -> async(() -> call.call()).await())
                    .withMessageContaining("async block");
        }
    }

    private static Future<Integer> depth(int levels) {
        return async(() -> levels == 0 ? 0 : depth(levels - 1).await() + 1);
    }

    @Test
    void deepRecursionWorksAndEndlessRecursionIsExplained() throws Exception {
        assertThat(roost.run(depth(9_000))).isEqualTo(9_000);
        assertThatThrownBy(() -> roost.run(depth(Integer.MAX_VALUE)))
                .isInstanceOf(StackOverflowError.class)
                .hasMessageContaining("loop");
    }
}
