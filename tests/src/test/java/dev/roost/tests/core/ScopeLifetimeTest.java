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
import static dev.roost.tests.core.Probes.assertCollected;
import static dev.roost.tests.core.Probes.cleaningUpWith;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static dev.roost.tests.core.Probes.whenDropped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.tests.core.Probes.Handle;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** No task outlives its scope, and who may fork into one, join it and close it. */
@SuppressWarnings("roost:unjoined") // closing is what these tests cancel with
class ScopeLifetimeTest extends OnTwoWorkers {
    @ParameterizedTest
    @EnumSource
    void closingCancelsWhatRunsAndWaitsForItsCleanup(Waiter waiter) throws Exception {
        var child = new AtomicReference<Task<?>>();
        waiter.inScope(roost, scope -> {
            child.set(scope.fork(untilDropped("cleaned")));
            return null;
        });
        assertThat(events).containsExactly("cleaned");
        assertThat(child.get().isDone()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void closingWaitsWhenTheBodyThrows(Waiter waiter) {
        assertThatThrownBy(() -> waiter.inScope(roost, scope -> {
                    scope.fork(untilDropped("cleaned"));
                    throw boom;
                }))
                .isSameAs(boom);
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void breakAndContinueCloseTheScope() throws Exception {
        inTask(() -> {
            for (int round = 0; ; round++) {
                events.add("round");
                try (var scope = Scope.open()) {
                    scope.fork(untilDropped("cleaned"));
                    if (round == 0) {
                        continue;
                    }
                    break;
                }
            }
        });
        assertThat(events).containsExactly("round", "cleaned", "round", "cleaned");
    }

    @Test
    void aTimeoutDoesNotCutTheClosingWaitShort() throws Exception {
        Future<String> parent = async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(whenDropped(async(() -> {
                    sleep(SOON.multipliedBy(4)).await();
                    events.add("cleaned");
                })));
            }
            return "closed";
        });
        assertThat(roost.run(parent.timeout(SOON))).isEqualTo("closed");
        assertThat(events).containsExactly("cleaned");
    }

    private void forkChain(Scope scope, int left) {
        scope.fork(() -> {
            yieldNow().await();
            if (left > 0) {
                forkChain(scope, left - 1);
            } else {
                events.add("last");
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void joinCoversLaterForksAndMayBeRepeated(Waiter waiter) throws Exception {
        waiter.inScope(roost, scope -> {
            for (int round = 1; round <= 2; round++) {
                forkChain(scope, 1_000);
                scope.join().await();
                assertThat(events).hasSize(round);
            }
            return scope.join().await();
        });
    }

    @ParameterizedTest
    @EnumSource
    void aDroppedJoinLeavesTheChildrenRunningAndOtherJoinsWaiting(Waiter waiter) throws Exception {
        boolean cancelled = waiter.inScope(roost, scope -> {
            Task<Boolean> child = scope.fork(() -> {
                gate.opened().await();
                return isCancelled().await();
            });
            Future<Void> impatient = async(() -> {
                events.add(thrownBy(scope.join().timeout(SOON)).await());
                gate.open();
            });
            all(List.of(impatient, scope.join())).await();
            return child.await();
        });
        assertThat(cancelled).isFalse();
        assertThat(events).singleElement().isInstanceOf(TimeoutException.class);
    }

    @Test
    void aTaskThatLeavesAScopeOpenEndsAfterItsChildren() throws Exception {
        Scope leaked = inTask(() -> {
            Scope scope = Scope.supervised(events::add);
            scope.fork(untilDropped("cleaned"));
            return scope;
        });
        assertThat(events).containsExactly("cleaned");
        assertThatIllegalStateException().isThrownBy(() -> leaked.fork(ready(1)));
    }

    @Test
    void aScopeLeftOpenCanStillFailItsTaskWhoseValueIsThenReleased() {
        var handle = new Handle();
        assertThatThrownBy(() -> inTask(() -> {
                    Scope scope = Scope.supervised(failure -> {
                        throw Failures.rethrow(failure);
                    });
                    scope.fork(whenDropped(failing(boom)));
                    return handle;
                }))
                .isSameAs(boom);
        assertThat(handle.closes).hasValue(1);
    }

    @Test
    @SuppressWarnings("try")
    void aChildCannotJoinOrCloseItsOwnScopeAtAnyDepth() throws Exception {
        try (var scope = Scope.supervised(_ -> {})) {
            List<Supplier<Future<?>>> misuses = List.of(
                    scope::join,
                    () -> scope.drain(FOREVER),
                    () -> async(() -> scope.close()),
                    () -> blocking(() -> scope.close()));
            for (var misuse : misuses) {
                Task<?> child = scope.fork(misuse.get());
                Task<?> grandchild = scope.fork(() -> {
                    try (var inner = Scope.open()) {
                        return inner.fork(misuse.get()).await();
                    }
                });
                assertThatIllegalStateException().isThrownBy(child::await).withMessageContaining("its own scope");
                assertThatIllegalStateException().isThrownBy(grandchild::await).withMessageContaining("its own scope");
            }
        }
    }

    @Test
    @SuppressWarnings("try")
    void onlyASupervisedScopeMayBeClosedElsewhere() throws Exception {
        Scope supervised = Scope.supervised(events::add);
        supervised.fork(untilDropped("cleaned"));
        inTask(() -> supervised.close());
        assertThat(events).containsExactly("cleaned");
        supervised.close();

        try (var scope = Scope.open()) {
            assertThatIllegalStateException()
                    .isThrownBy(blocking(() -> scope.close())::await)
                    .withMessageContaining("Scope.supervised");
            assertThat(scope.fork(isCancelled()).await()).isFalse();
        }
    }

    @Test
    void forksDuringClosingStartCancelledAndLaterOnesThrow() throws Exception {
        Scope closed = Waiter.BLOCK.inScope(roost, scope -> {
            scope.fork(whenDropped(async(() -> {
                scope.fork(() -> events.add(isCancelled().await()));
            })));
            return scope;
        });
        assertThat(events).containsExactly(true);
        assertThatIllegalStateException()
                .isThrownBy(() -> closed.fork(() -> events.add("ran")))
                .withMessageContaining("closed");
    }

    @Test
    void everyForkThatRacesWithClosingIsRefusedOrWaitedFor() throws Exception {
        try (var threads = Executors.newFixedThreadPool(2)) {
            for (int round = 0; round < 200; round++) {
                var ended = new AtomicInteger();
                var forking = new Gate();
                Scope scope = Scope.supervised(events::add);
                Callable<Integer> forker = () -> {
                    int accepted = 0;
                    try {
                        for (; accepted < 200; accepted++) {
                            scope.fork(() -> ended.incrementAndGet());
                            forking.open();
                        }
                    } catch (IllegalStateException refused) {
                        assertThat(refused).hasMessageContaining("closed");
                    }
                    return accepted;
                };
                var first = threads.submit(forker);
                var second = threads.submit(forker);
                forking.opened().await();
                scope.close();
                assertThat(ended.get()).isEqualTo(first.get() + second.get());
            }
        }
    }

    @Test
    void aScopeInATaskSharesItsRuntimeAndCancellation() throws Exception {
        try (var outer = Scope.open()) {
            Task<Void> parent = outer.fork(() -> {
                try (var inner = Scope.open()) {
                    events.add(inner.fork(() -> Roost.current()).await());
                    inner.fork(cleaningUpWith(gate::open));
                    gate.opened().shield().await();
                }
            });
            Awaitility.await().until(() -> !events.isEmpty());
            parent.cancel();
            parent.await();
        }
        assertThat(events).containsExactly(roost);
    }

    @Test
    void anOpenScopeKeepsNothingOfItsFinishedChildren() throws Exception {
        try (var failFast = Scope.open();
                var supervised = Scope.supervised(_ -> {})) {
            for (Scope scope : List.of(failFast, supervised)) {
                for (int i = 0; i < 100; i++) {
                    scope.fork(never());
                }
                assertCollected(new WeakReference<>(scope.fork(() -> new Object())));
            }
            assertCollected(new WeakReference<>(supervised.fork(failing(boom))));
        }
    }

    @Test
    void aFinishedTaskKeepsNothingThatItsBlockCaptured() throws Exception {
        try (var scope = Scope.open()) {
            var captured = new ArrayList<>(List.of(new Object()));
            var reference = new WeakReference<>(captured.getFirst());
            Task<String> task = scope.fork(describe(captured.removeFirst()));
            assertCollected(reference);
            assertThat(task.await()).contains("Object");
        }
    }

    private static Future<String> describe(Object value) {
        return async(() -> value.toString());
    }

    @Test
    void droppedWaitsLeaveNothingInTheTaskTheScopeOrTheTimers() throws Exception {
        try (var scope = Scope.open()) {
            Task<Object> endless = scope.fork(never());
            try (var watchers = Scope.open()) {
                var watcher = new WeakReference<>(watchers.fork(
                        race(endless.watch(), scope.join(), sleep(FOREVER), never().timeout(FOREVER), yieldNow())));
                assertCollected(watcher);
            }
        }
    }
}
