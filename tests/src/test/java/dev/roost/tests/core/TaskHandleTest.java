package dev.roost.tests.core;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.dropped;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Cancelling, awaiting and watching tasks. */
class TaskHandleTest extends OnTwoWorkers {
    @ParameterizedTest
    @EnumSource
    void cancellingAScopeIsPermanentAndSparesTheBody(Waiter waiter) throws Exception {
        waiter.inScope(roost, scope -> {
            scope.fork(untilDropped("child"));
            scope.cancel();
            scope.join().await();
            events.add(isCancelled().await());
            return events.add(scope.fork(isCancelled()).await());
        });
        assertThat(events).containsExactly("child", false, true);
    }

    @ParameterizedTest
    @EnumSource
    void aHealthyAwaiterOfATaskThatAThirdPartyCancelledGetsAnOrdinaryException(Waiter waiter) throws Exception {
        try (var scope = Scope.open()) {
            Task<Object> task = scope.fork(never());
            scope.fork(() -> {
                gate.opened().await();
                task.cancel();
            });
            assertThatThrownBy(() -> waiter.await(roost, gate.openedByWaiting(task)))
                    .isInstanceOf(CancellationException.class);
            assertThatThrownBy(task.watch()::await).isInstanceOf(CancellationException.class);
            assertThat(dropped(thrownBy(task)).await()).isInstanceOf(Cancelled.class);
        }
    }

    @Test
    void tasksThatAwaitEachOthersCancellationNeverFailTheScope() throws Exception {
        for (int round = 0; round < 300; round++) {
            inTask(() -> {
                try (var scope = Scope.supervised(events::add)) {
                    Task<Object> first = scope.fork(never());
                    for (int i = 0; i < 20; i++) {
                        scope.fork(() -> {
                            try (var inner = Scope.open()) {
                                return inner.fork(first).await();
                            }
                        });
                    }
                    yieldNow().await();
                }
            });
        }
        assertThat(events).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void droppingAHandleCancelsTheTaskAndWaitsForIt(Waiter waiter) throws Exception {
        waiter.inScope(roost, scope -> {
            Task<Object> task = scope.fork(untilDropped("cleaned"));
            assertThat(thrownBy(task.timeout(SOON)).await()).isInstanceOf(TimeoutException.class);
            assertThat(events).containsExactly("cleaned");
            return assertThat(task.isDone()).isTrue();
        });
    }

    @ParameterizedTest
    @EnumSource
    void droppingAWatchOrIgnoringTheHandleDoesNot(Waiter waiter) throws Exception {
        waiter.inScope(roost, scope -> {
            Task<Boolean> task = scope.fork(() -> {
                gate.opened().await();
                return isCancelled().await();
            });
            assertThat(thrownBy(task.watch().timeout(SOON)).await()).isInstanceOf(TimeoutException.class);
            assertThat(task.isDone()).isFalse();
            gate.open();
            return assertThat(task.watch().await()).isFalse();
        });
    }

    @Test
    void anyNumberMayWaitForOneTask() throws Exception {
        try (var scope = Scope.open()) {
            Task<Void> task = scope.fork(gate.opened());
            for (int i = 0; i < 1_000; i++) {
                scope.fork(() -> events.add(all(List.of(task, task.watch())).await()));
            }
            gate.open();
            scope.join().await();
        }
        assertThat(events).hasSize(1_000);
    }

    @Test
    void aTaskCannotBeAwaitedByItselfOrByWhatItStarted() throws Exception {
        List<Function<Task<?>, Future<?>>> misuses = List.of(
                self -> self,
                self -> self.watch(),
                self -> blocking(() -> self.await()),
                self -> async(() -> {
                    try (var inner = Scope.open()) {
                        return inner.fork(self).await();
                    }
                }));
        try (var scope = Scope.supervised(_ -> {})) {
            for (var misuse : misuses) {
                var known = new Gate();
                var self = new AtomicReference<Task<?>>();
                self.set(scope.fork(() -> {
                    known.opened().await();
                    return misuse.apply(self.get()).await();
                }));
                known.open();
                assertThatIllegalStateException().isThrownBy(self.get()::await).withMessageContaining("itself");
            }
        }
    }
}
