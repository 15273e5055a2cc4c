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
import static dev.roost.tests.core.Probes.dropped;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static dev.roost.tests.core.Probes.whenDropped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Async;
import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Resource;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.scope.TaskLocal;
import dev.roost.tests.core.Probes.Handle;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Cancellation is a lasting state, completion wins over it, and cleanup survives it. */
class CancellationTest extends OnTwoWorkers {
    @Test
    void everyLeafThrowsBeforeItHasAnEffect() throws Exception {
        try (var scope = Scope.open()) {
            Task<Integer> finished = scope.fork(ready(1));
            finished.await();
            List<Future<?>> leaves = List.of(
                    sleep(Duration.ZERO),
                    sleep(FOREVER),
                    yieldNow(),
                    blocking(() -> events.add("ran")),
                    scope.join(),
                    scope.drain(Duration.ZERO),
                    finished.watch());
            for (Future<?> leaf : leaves) {
                assertThat(roost.run(dropped(thrownBy(leaf)))).isInstanceOf(Cancelled.class);
            }
            assertThat(scope.fork(isCancelled()).await()).isFalse();
        }
        assertThat(events).isEmpty();
    }

    @Test
    void enteringABlockAndReadyAreNoCheck() throws Exception {
        assertThat(roost.run(dropped(async(() -> async(() -> ready(7).await()).await()))))
                .isEqualTo(7);
    }

    @Test
    void catchingExceptionMissesIt() throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(gate.openedByWaiting(async(() -> {
                while (true) {
                    try {
                        sleep(FOREVER).await();
                    } catch (Exception e) {
                        events.add(e);
                    }
                }
            })));
            gate.opened().await();
        }
        assertThat(events).isEmpty();
    }

    @Test
    void aLoopThatSwallowsItMeetsItAgainAndLetsOtherTasksRun() throws Exception {
        try (var single = Roost.builder().workers(1).build();
                var _ = single.enter();
                var scope = Scope.open()) {
            var swallowed = new AtomicInteger();
            Task<Void> stubborn = scope.fork(() -> {
                while (!gate.isOpen()) {
                    try {
                        sleep(FOREVER).await();
                    } catch (Throwable _) {
                        swallowed.incrementAndGet();
                    }
                }
            });
            stubborn.cancel();
            scope.fork(() -> {
                while (swallowed.get() < 1_000) {
                    sleep(SOON).await();
                }
                gate.open();
            });
            scope.join().await();
            assertThat(swallowed).hasValueGreaterThanOrEqualTo(1_000);
        }
    }

    @Test
    void aChildNeverSeesItBeforeItsParent() throws Exception {
        for (int round = 0; round < 200; round++) {
            var started = new Gate();
            try (var outer = Scope.open()) {
                Task<Boolean> parent = outer.fork(() -> {
                    try (var inner = Scope.open()) {
                        var childSawIt = new Gate();
                        inner.fork(() -> {
                            thrownBy(started.openedByWaiting(never())).await();
                            childSawIt.open();
                        });
                        childSawIt.opened().shield().await();
                        return isCancelled().await();
                    }
                });
                started.opened().await();
                outer.cancel();
                assertThat(parent.await()).isTrue();
            }
        }
    }

    @Test
    void aTaskForkedIntoACancelledScopeStartsAndRunsItsFinally() throws Exception {
        try (var scope = Scope.open()) {
            scope.cancel();
            scope.fork(untilDropped("cleaned"));
            scope.join().await();
        }
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void aValueThatComesDespiteCancellationIsDelivered() throws Exception {
        try (var scope = Scope.open()) {
            Task<String> task = scope.fork(whenDropped(ready("value")));
            task.cancel();
            assertThat(task.await()).isEqualTo("value");
        }
    }

    /** Waits for ever, and says on being abandoned that it has taken effect, if it is given a value. */
    private Future<String> operation(String lateValue) {
        return new Operation<String>() {
            @Override
            protected Poll<String> attempt(Context cx) {
                events.add("attempt");
                return Poll.pending();
            }

            @Override
            protected Poll<String> abandon() {
                events.add("abandon");
                return lateValue == null ? Poll.pending() : Poll.ready(lateValue);
            }
        };
    }

    @Test
    void anOperationIsAbandonedOnceAndOnlyIfItHasStarted() throws Exception {
        assertThat(dropped(thrownBy(operation(null))).await()).isInstanceOf(Cancelled.class);
        assertThat(events).isEmpty();
        assertThatThrownBy(operation(null).timeout(SOON)::await).isInstanceOf(TimeoutException.class);
        assertThat(events).startsWith("attempt").endsWith("abandon").containsOnlyOnce("abandon");
    }

    @Test
    void anOperationThatTookEffectReturns() throws Exception {
        assertThat(operation("taken").timeout(SOON).await()).isEqualTo("taken");
    }

    @Test
    void aResourceThatNobodyWillReceiveIsClosedThroughAnyWrapper() throws Exception {
        var local = new TaskLocal<String>();
        try (var scope = Scope.open()) {
            List<Function<Future<Handle>, Future<?>>> wrappers = List.of(
                    future -> future,
                    future -> future.timeout(FOREVER),
                    future -> local.with("x", future),
                    future -> all(List.of(future)),
                    future -> race(future, never()),
                    future -> scope.fork(future));
            for (var wrapper : wrappers) {
                var handle = new Handle();
                Async.<Object>race(wrapper.apply(whenDropped(ready(handle))), ready("winner"))
                        .await();
                assertThat(handle.closes).hasValue(1);
            }
        }
    }

    @Test
    void otherValuesThatNobodyWillReceiveGoToTheirDisposer() throws Exception {
        race(whenDropped(ready("direct")).onDiscard(events::add), ready("winner"))
                .await();
        try (var scope = Scope.open()) {
            Task<String> task = scope.fork(whenDropped(ready("forked")).onDiscard(events::add));
            race(task, ready("winner")).await();
        }
        assertThat(events).containsExactly("direct", "forked");
    }

    @Test
    void aFailedScopeDisposesOfWhatNobodyAwaitedThroughAnyWrapper() {
        var local = new TaskLocal<String>();
        List<Function<Future<?>, Future<?>>> wrappers = List.of(
                future -> future,
                future -> future.timeout(FOREVER).shield().recover(_ -> null),
                future -> local.with("x", future),
                future -> future.map(List::of),
                future -> Async.both(future, ready("other")),
                future -> Async.firstSuccess(future, never()));
        for (var wrapper : wrappers) {
            var handle = new Handle();
            events.clear();
            assertThatThrownBy(() -> inTask(() -> {
                        try (var scope = Scope.open()) {
                            scope.fork(wrapper.apply(ready(handle)));
                            scope.fork(wrapper.apply(ready("ignored").onDiscard(events::add)));
                            scope.fork(wrapper.apply(ready("awaited").onDiscard(events::add)))
                                    .await();
                            scope.join().await();
                            scope.fork(failing(boom)).await();
                        }
                    }))
                    .isSameAs(boom);
            assertThat(handle.closes).hasValue(1);
            assertThat(events).containsExactly("ignored");
        }
    }

    @Test
    void aTaskThatLosesTwoRacesIsDisposedOfOnce() throws Exception {
        try (var scope = Scope.open()) {
            Task<String> task = scope.fork(ready("value").onDiscard(events::add));
            race(ready("first"), task).await();
            race(ready("second"), task).await();
        }
        assertThat(events).containsExactly("value");
    }

    @Test
    void aWatcherThatLosesLeavesTheValueAlone() throws Exception {
        var handle = new Handle();
        try (var scope = Scope.open()) {
            Task<Handle> task = scope.fork(ready(handle));
            task.await();
            assertThatThrownBy(Async.<Object>all(List.of(task.watch(), failing(boom)))::await)
                    .isSameAs(boom);
        }
        assertThat(handle.closes).hasValue(0);
    }

    @Test
    void aShieldKeepsItFromTheScopesWithinAndNoFurther() throws Exception {
        Future<Boolean> cleanup = async(() -> {
            try (var scope = Scope.open()) {
                return scope.fork(isCancelled()).await();
            }
        });
        roost.run(dropped(async(() -> {
            events.add(cleanup.shield().await());
            events.add(isCancelled().await());
        })));
        assertThat(events).containsExactly(false, true);
    }

    @Test
    void aTimeoutInsideAShieldBoundsTheCleanup() throws Exception {
        assertThat(roost.run(dropped(thrownBy(never().timeout(SOON).shield())))).isInstanceOf(TimeoutException.class);
    }

    @Test
    void closingIsNotCutShort() throws Exception {
        var handle = new Handle();
        AsyncCloseable slow = () -> async(() -> {
            sleep(SOON).await();
            events.add("closed");
        });
        Throwable thrown = roost.run(dropped(thrownBy(async(() -> {
            try (handle;
                    slow) {
                yieldNow().await();
            }
        }))));
        assertThat(thrown).isInstanceOf(Cancelled.class);
        assertThat(events).containsExactly("closed");
        assertThat(handle.closes).hasValue(1);
    }

    @Test
    void aCancelledFinallyDoesNotReplaceARealFailure() {
        Future<Void> work = async(() -> {
            try {
                failing(boom).await();
            } finally {
                yieldNow().await();
            }
        });
        assertThatThrownBy(() -> roost.run(dropped(work))).isSameAs(boom).hasNoSuppressedExceptions();
    }

    @Test
    void aCancelledCloseDoesNotReplaceARealFailure() throws Exception {
        var cancelled = (Cancelled) dropped(thrownBy(never())).await();
        Resource resource = () -> {
            throw cancelled;
        };
        assertThatThrownBy(() -> inTask(() -> {
                    try (resource) {
                        return failing(boom).await();
                    }
                }))
                .isSameAs(boom)
                .hasNoSuppressedExceptions();
    }

    /** Ends as cancelled, with two real failures suppressed on that. */
    private Future<Object> cancelledWithFailures() {
        return cx -> {
            try {
                cx.throwIfCancelled();
                return Poll.pending();
            } catch (Cancelled cancelled) {
                cancelled.addSuppressed(boom);
                cancelled.addSuppressed(later);
                throw cancelled;
            }
        };
    }

    @Test
    void aScopeThrowsWhatWasSuppressedOnAChildsCancellation() {
        assertThatThrownBy(() -> Waiter.BLOCK.inScope(
                        roost, scope -> scope.fork(cancelledWithFailures()).isDone()))
                .isSameAs(boom);
        assertThat(boom.getSuppressed()).containsExactly(later);
    }

    @Test
    void aTimeoutThrowsWhatWasSuppressedOnItsCancellation() {
        assertThatThrownBy(cancelledWithFailures().timeout(SOON)::await).isSameAs(boom);
        assertThat(boom.getSuppressed()).containsExactly(later);
    }

    @Test
    void allKeepsWhatWasSuppressedOnAnArmsCancellation() {
        var first = new IOException("first");
        assertThatThrownBy(all(List.of(cancelledWithFailures(), failing(first)))::await)
                .isSameAs(first);
        assertThat(first.getSuppressed()).containsExactly(boom);
        assertThat(boom.getSuppressed()).containsExactly(later);
    }
}
