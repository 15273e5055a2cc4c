package dev.roost.tests.core;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static dev.roost.tests.core.Probes.whenDropped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Block;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.sync.Semaphore;
import dev.roost.tests.core.Probes.Handle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a child's failure does to its scope, and what the try statement then throws. */
class ScopeFailureTest extends OnTwoWorkers {
    private final RuntimeException fromHandler = new IllegalArgumentException("handler");

    private void throwingHandler(Throwable failure) {
        events.add(failure);
        throw fromHandler;
    }

    @ParameterizedTest
    @EnumSource
    void aFailureCancelsTheSiblingsAndTheBodyAndIsThrownItself(Waiter waiter) {
        assertThatThrownBy(() -> waiter.inScope(roost, scope -> {
                    scope.fork(untilDropped("sibling"));
                    scope.fork(failing(boom));
                    return untilDropped("body").await();
                }))
                .isSameAs(boom)
                .hasNoSuppressedExceptions();
        assertThat(events).containsExactlyInAnyOrder("sibling", "body");
    }

    @ParameterizedTest
    @EnumSource
    void aFailureReleasesTheResourcesThatNobodyHasAwaited(Waiter waiter) {
        var permits = new Semaphore(2);
        assertThatThrownBy(() -> waiter.inScope(roost, scope -> {
                    scope.fork(permits.acquire());
                    scope.fork(permits.acquire()).await();
                    scope.join().await();
                    return scope.fork(failing(boom)).await();
                }))
                .isSameAs(boom);
        assertThat(permits.available()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aResourceOutlivesAScopeThatEndsWell(Waiter waiter) throws Exception {
        var permits = new Semaphore(1);
        waiter.inScope(roost, scope -> {
            scope.fork(permits.acquire());
            return scope.join().await();
        });
        assertThat(permits.available()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void laterFailuresAreSuppressedOnTheFirstEachOnce(Waiter waiter) {
        var inBody = new IOException("body");
        assertThatThrownBy(() -> waiter.inScope(roost, scope -> {
                    scope.fork(whenDropped(failing(later)));
                    scope.fork(whenDropped(failing(later)));
                    scope.fork(whenDropped(failing(boom)));
                    scope.fork(failing(boom));
                    return whenDropped(failing(inBody)).await();
                }))
                .isSameAs(boom);
        assertThat(boom.getSuppressed()).containsExactlyInAnyOrder(later, inBody);
    }

    @ParameterizedTest
    @EnumSource
    void theBodysFailureComesFirstIfItWasFirst(Waiter waiter) {
        assertThatThrownBy(() -> waiter.inScope(roost, scope -> {
                    scope.fork(whenDropped(failing(later)));
                    throw boom;
                }))
                .isSameAs(boom);
        assertThat(boom.getSuppressed()).containsExactly(later);
    }

    @ParameterizedTest
    @EnumSource
    void aFailureDuringClosingReplacesTheValue(Waiter waiter) {
        assertThatThrownBy(() -> waiter.inScope(roost, scope -> {
                    scope.fork(whenDropped(failing(boom)));
                    return "value";
                }))
                .isSameAs(boom);
    }

    @ParameterizedTest
    @EnumSource
    void catchingAtTheHandleDoesNotSaveTheScope(Waiter waiter) {
        assertThatThrownBy(() -> waiter.inScope(
                        roost,
                        scope -> events.add(thrownBy(scope.fork(failing(boom))).await())))
                .isSameAs(boom);
        assertThat(events).containsExactly(boom);
    }

    @ParameterizedTest
    @EnumSource
    void recoveringInsideTheChildDoes(Waiter waiter) throws Exception {
        Throwable caught = waiter.inScope(
                roost, scope -> scope.fork(thrownBy(failing(boom))).await());
        assertThat(caught).isSameAs(boom);
    }

    @ParameterizedTest
    @EnumSource
    void simultaneousFailuresGiveOneWithAllTheOthersSuppressed(Waiter waiter) {
        for (int round = 0; round < 200; round++) {
            List<Throwable> failures = List.of(new IOException("a"), new IOException("b"), new IOException("c"));
            Throwable thrown = catchThrowable(() -> waiter.inScope(roost, scope -> {
                Task<?> last = null;
                for (Throwable failure : failures) {
                    last = scope.fork(failing((Exception) failure));
                }
                return last.await();
            }));
            List<Throwable> reported = new ArrayList<>(List.of(thrown.getSuppressed()));
            assertThat(reported).allSatisfy(other -> assertThat(other).hasNoSuppressedExceptions());
            reported.add(thrown);
            assertThat(reported).containsExactlyInAnyOrderElementsOf(failures);
        }
    }

    @Test
    void aBlockGoesOnUncancelledAfterCatchingAnInnerScopesFailure() throws Exception {
        inTask(() -> {
            try (var outer = Scope.open()) {
                try (var inner = Scope.open()) {
                    inner.fork(failing(boom));
                    never().await();
                } catch (IOException e) {
                    events.add(e);
                    events.add(isCancelled().await());
                }
                events.add(outer.fork(isCancelled()).await());
            }
        });
        assertThat(events).containsExactly(boom, false, false);
    }

    @Test
    void anOuterFailureUnwindsInnerScopesInABlockAndOnAThread() {
        Block<Object> inBlock = () -> {
            try (var outer = Scope.open();
                    var inner = Scope.open()) {
                inner.fork(untilDropped("block"));
                outer.fork(failing(boom));
                return never().await();
            }
        };
        assertThatThrownBy(() -> inTask(inBlock)).isSameAs(boom).hasNoSuppressedExceptions();
        assertThatThrownBy(() -> {
                    try (var outer = Scope.open();
                            var inner = Scope.open()) {
                        inner.fork(untilDropped("thread"));
                        outer.fork(failing(boom));
                        never().await();
                    }
                })
                .isSameAs(boom)
                .hasNoSuppressedExceptions();
        assertThat(events).containsExactly("block", "thread");
    }

    @Test
    void onAThreadEveryUnshieldedAwaitThrowsTheFailureAndThenCloseDoesNot() throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(failing(boom));
            assertThatThrownBy(never()::await).isSameAs(boom);
            assertThatThrownBy(yieldNow()::await).isSameAs(boom);
            sleep(SOON).shield().await();
        }
        assertThat(isCancelled().await()).isFalse();
    }

    @Test
    void onAThreadCloseThrowsTheFailureIfNoAwaitDid() {
        assertThatThrownBy(() -> {
                    try (var scope = Scope.open()) {
                        scope.fork(failing(boom));
                        scope.join().shield().await();
                        events.add("body ended");
                    }
                })
                .isSameAs(boom);
        assertThat(events).containsExactly("body ended");
    }

    @Test
    void onAThreadAShieldedAwaitOfTheFailedTaskIsNoSelfSuppression() {
        assertThatThrownBy(() -> {
                    try (var scope = Scope.open()) {
                        scope.fork(failing(boom)).shield().await();
                    }
                })
                .isSameAs(boom);
    }

    @ParameterizedTest
    @EnumSource
    void aSupervisedFailureGoesToTheHandlerAndTheAwaiterAndTheRestGoOn(Waiter waiter) throws Exception {
        boolean cancelled = waiter.inSupervised(roost, events::add, scope -> {
            Task<Boolean> sibling = scope.fork(() -> {
                gate.opened().await();
                return isCancelled().await();
            });
            scope.fork(never()).cancel();
            assertThat(thrownBy(scope.fork(failing(boom))).await()).isSameAs(boom);
            assertThat(events).containsExactly(boom);
            gate.open();
            return sibling.await();
        });
        assertThat(cancelled).isFalse();
        assertThat(events).containsExactly(boom);
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatThrowsFailsTheScopeAndCancelsTheBody(Waiter waiter) {
        assertThatThrownBy(() -> waiter.inSupervised(roost, this::throwingHandler, scope -> {
                    scope.fork(untilDropped("sibling"));
                    scope.fork(failing(boom));
                    return untilDropped("body").await();
                }))
                .isSameAs(fromHandler);
        assertThat(fromHandler.getSuppressed()).containsExactly(boom);
        assertThat(events).containsExactlyInAnyOrder(boom, "sibling", "body");
    }

    @Test
    void aSupervisedScopeHasABodyAmongOtherResourcesAndInAConditional() {
        assertThatThrownBy(() -> inTask(() -> {
                    try (var _ = new Handle();
                            var scope = events.isEmpty()
                                    ? Scope.supervised(this::throwingHandler)
                                    : Scope.supervised(events::add);
                            var _ = new Handle()) {
                        scope.fork(failing(boom));
                        never().await();
                    }
                }))
                .isSameAs(fromHandler);
    }

    @Test
    void aSupervisedScopeOutsideATryHeaderLeavesItsBlockRunning() throws Exception {
        inTask(() -> {
            Scope kept = Scope.supervised(this::throwingHandler);
            kept.fork(failing(boom));
            kept.join().await();
            events.add(isCancelled().await());
            events.add(thrownBy(async(() -> kept.close())).await());
        });
        assertThat(events).containsExactly(boom, false, fromHandler);
    }

    @ParameterizedTest
    @EnumSource
    void closingAFailedScopeElsewhereTellsBothTheCloserAndTheOpener(Waiter waiter) {
        assertThatThrownBy(() -> waiter.inSupervised(roost, this::throwingHandler, scope -> {
                    scope.fork(failing(boom));
                    scope.join().shield().await();
                    events.add(thrownBy(blocking(() -> scope.close()).shield()).await());
                    return yieldNow().await();
                }))
                .isSameAs(fromHandler);
        assertThat(events).containsExactly(boom, fromHandler);
    }

    @Test
    void aHandlerMayForkAReplacement() throws Exception {
        var self = new AtomicReference<Scope>();
        try (var scope = Scope.supervised(_ -> self.get().fork(() -> events.add("restarted")))) {
            self.set(scope);
            scope.fork(failing(boom));
            scope.join().await();
            assertThat(events).containsExactly("restarted");
        }
    }
}
