package dev.roost.tests.core;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.timeLeft;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.cleaningUpWith;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static dev.roost.tests.core.Probes.whenDropped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.testkit.AsyncTest;
import dev.roost.testkit.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/** Time limits, on virtual time. */
class TimeoutTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final IOException boom = new IOException("boom");

    @AsyncTest
    void countsFromTheFirstPoll(VirtualTime time) {
        Future<Object> limited = never().timeout(SECOND);
        time.advance(MINUTE);
        assertThatThrownBy(limited::await).isInstanceOf(TimeoutException.class).hasMessageContaining("PT1S");
        assertThat(time.elapsed()).isEqualTo(MINUTE.plus(SECOND));
    }

    @AsyncTest
    void waitsForTheCleanupBeforeItThrows() {
        var cleaned = new Gate();
        assertThatThrownBy(cleaningUpWith(cleaned::open).timeout(SECOND)::await).isInstanceOf(TimeoutException.class);
        assertThat(cleaned.isOpen()).isTrue();
    }

    @AsyncTest
    void givesAValueOrARealFailureThatCameAnyway() throws Exception {
        assertThat(whenDropped(ready("late")).timeout(SECOND).await()).isEqualTo("late");
        assertThatThrownBy(whenDropped(failing(boom)).timeout(SECOND)::await).isSameAs(boom);
    }

    @AsyncTest
    void convertsOnlyItsOwnCancellation() throws Exception {
        assertThat(thrownBy(never().timeout(MINUTE)).timeout(SECOND).await()).isInstanceOf(Cancelled.class);
        assertThat(thrownBy(never().timeout(SECOND)).timeout(MINUTE).await()).isInstanceOf(TimeoutException.class);
    }

    @AsyncTest
    void cancellationFromOutsideDuringItsCleanupPassesThrough() throws Exception {
        Future<Void> slowCleanup = async(() -> {
            try {
                never().await();
            } finally {
                sleep(MINUTE).shield().await();
            }
        });
        assertThat(thrownBy(slowCleanup.timeout(SECOND))
                        .timeout(SECOND.multipliedBy(2))
                        .await())
                .isInstanceOf(Cancelled.class);
    }

    @AsyncTest
    void leavesTheCodeAfterItUncancelled(Roost roost) throws Exception {
        assertThat(roost.run(async(() -> {
                    thrownBy(never().timeout(SECOND)).await();
                    ready(1).timeout(SECOND).await();
                    sleep(MINUTE).await();
                    return isCancelled().await();
                })))
                .isFalse();
    }

    @AsyncTest
    void aChildThatOverrunsItsOwnTimeoutFailsTheScope(Roost roost) {
        Future<Void> parent = async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(never().timeout(SECOND));
                never().await();
            }
        });
        assertThatThrownBy(() -> roost.run(parent)).isInstanceOf(TimeoutException.class);
    }

    @AsyncTest
    void aChildThatFailsJustAsAnOuterDeadlinePassesIsReportedUnwrapped(Roost roost) {
        for (int offset = -1; offset <= 1; offset++) {
            Duration failsAt = SECOND.plusMillis(offset);
            Future<Void> parent = async(() -> {
                try (var scope = Scope.open()) {
                    scope.fork(() -> {
                        sleep(failsAt).shield().await();
                        throw boom;
                    });
                    never().await();
                }
            });
            assertThatThrownBy(() -> roost.run(parent.timeout(SECOND)))
                    .isSameAs(boom)
                    .hasNoSuppressedExceptions();
        }
    }

    @AsyncTest
    void zeroAndNegativeDurationsHavePassedAlready(VirtualTime time) throws Exception {
        for (Duration past : List.of(Duration.ZERO, Duration.ofNanos(-1), Duration.ofSeconds(Long.MIN_VALUE))) {
            sleep(past).await();
            assertThat(ready(1).timeout(past).await()).isEqualTo(1);
            assertThat(async(() -> timeLeft()).timeout(past).await()).contains(Duration.ZERO);
            assertThatThrownBy(yieldNow().timeout(past)::await).isInstanceOf(TimeoutException.class);
        }
        assertThat(time.elapsed()).isZero();
    }

    @AsyncTest
    void hugeDurationsDoNotOverflow() throws Exception {
        Duration decade = Duration.ofDays(3_650);
        for (Duration huge : List.of(ChronoUnit.FOREVER.getDuration(), Duration.ofNanos(Long.MAX_VALUE))) {
            sleep(decade).timeout(huge).await();
            assertThatThrownBy(sleep(huge).timeout(decade)::await).isInstanceOf(TimeoutException.class);
        }
    }

    @AsyncTest
    void timeLeftFollowsTheNearestDeadlineIntoForksAndBlockingWork(Roost roost) throws Exception {
        Future<List<Optional<Duration>>> seen = async(() -> {
            sleep(SECOND).await();
            try (var scope = Scope.open()) {
                return List.of(
                        timeLeft(),
                        scope.fork(() -> timeLeft()).await(),
                        blocking(() -> timeLeft()).await(),
                        async(() -> timeLeft()).timeout(FOREVER).await());
            }
        });
        assertThat(roost.run(seen.timeout(MINUTE))).containsOnly(Optional.of(MINUTE.minus(SECOND)));
        assertThat(async(() -> timeLeft()).timeout(SECOND).timeout(MINUTE).await())
                .contains(SECOND);
    }

    @AsyncTest
    void timeLeftIsEmptyWhereNoDeadlineWouldCancel() throws Exception {
        assertThat(timeLeft()).isEmpty();
        assertThat(async(() -> timeLeft()).shield().timeout(SECOND).await()).isEmpty();
        try (var scope = async(() -> Scope.supervised(_ -> {})).timeout(SECOND).await()) {
            assertThat(scope.fork(() -> timeLeft()).await()).isEmpty();
        }
    }

    @AsyncTest
    void drainEndsAsSoonAsTheChildrenDo(VirtualTime time) throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(sleep(SECOND));
            scope.drain(MINUTE).await();
            assertThat(time.elapsed()).isEqualTo(SECOND);
            assertThat(scope.fork(isCancelled()).await()).isFalse();
        }
    }

    @AsyncTest
    void drainCancelsWhatOutlastsTheGraceAndWaitsForIt(VirtualTime time) throws Exception {
        var cleaned = new Gate();
        try (var scope = Scope.open()) {
            Task<Void> quick = scope.fork(sleep(SECOND));
            scope.fork(cleaningUpWith(cleaned::open));
            scope.drain(MINUTE).await();
            assertThat(cleaned.isOpen()).isTrue();
            assertThat(thrownBy(quick).await()).isNull();
            assertThat(time.elapsed()).isEqualTo(MINUTE.plusMillis(1));
        }
    }

    @AsyncTest
    void drainWithNoGraceCancelsAtOnce(VirtualTime time) throws Exception {
        try (var scope = Scope.open()) {
            Task<Object> task = scope.fork(never());
            scope.drain(SECOND.negated()).await();
            assertThat(task.isDone()).isTrue();
            assertThat(time.elapsed()).isZero();
        }
    }

    @AsyncTest
    void aDroppedDrainLeavesTheChildrenRunning(VirtualTime time) {
        try (var scope = Scope.open()) {
            Task<Object> task = scope.fork(never());
            assertThatThrownBy(scope.drain(MINUTE).timeout(SECOND)::await).isInstanceOf(TimeoutException.class);
            time.advance(FOREVER);
            assertThat(task.isDone()).isFalse();
        }
    }
}
