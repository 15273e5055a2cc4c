package dev.roost.tests.core;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.dropped;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.thrownBy;
import static dev.roost.tests.core.Probes.whenDropped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.scope.Task;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every way to stop a task, at every moment of its life, for every kind of waiter, with and without a failing cleanup. */
class LandingTest {
    enum Moment {
        BEFORE_START,
        RUNNING,
        SUSPENDED,
        CLEANING_UP,
        FINISHED
    }

    enum Cause {
        TASK_CANCELLED,
        SCOPE_CANCELLED,
        HANDLE_DROPPED,
        SIBLING_FAILED
    }

    private final IOException siblingFailure = new IOException("sibling");
    private final IOException cleanupFailure = new IOException("cleanup");
    private final Gate arrived = new Gate();
    private final AtomicInteger cleanups = new AtomicInteger();
    private volatile Task<String> subject;

    static Stream<Arguments> cases() {
        return Stream.of(Moment.values())
                .flatMap(moment -> Stream.of(Cause.values())
                        .flatMap(cause -> Stream.of(Waiter.values()).map(waiter -> arguments(moment, cause, waiter))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theCleanupRunsAndCompletionWins(Moment moment, Cause cause, Waiter waiter) throws Exception {
        Throwable thrown = play(moment, cause, waiter, ready(null));

        assertThat(thrown).isSameAs(cause == Cause.SIBLING_FAILED ? siblingFailure : null);
        assertThat(siblingFailure).hasNoSuppressedExceptions();
        if (moment == Moment.CLEANING_UP || moment == Moment.FINISHED) {
            assertThat(subject.await()).isEqualTo("value");
        } else {
            assertThatThrownBy(subject::await).isInstanceOf(CancellationException.class);
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aFailureOfTheCleanupIsReportedOnce(Moment moment, Cause cause, Waiter waiter) {
        Throwable thrown = play(moment, cause, waiter, failing(cleanupFailure));

        if (cause != Cause.SIBLING_FAILED) {
            assertThat(thrown).isSameAs(cleanupFailure).hasNoSuppressedExceptions();
        } else {
            boolean cleanupWasFirst = moment == Moment.FINISHED;
            assertThat(thrown).isSameAs(cleanupWasFirst ? cleanupFailure : siblingFailure);
            assertThat(thrown.getSuppressed()).containsExactly(cleanupWasFirst ? siblingFailure : cleanupFailure);
        }
        assertThatThrownBy(subject::await).isSameAs(cleanupFailure);
    }

    /** Returns what the try statement threw. With one worker, a forked task cannot start while its sibling runs. */
    private Throwable play(Moment moment, Cause cause, Waiter waiter, Future<Void> cleanup) {
        try (var roost =
                Roost.builder().workers(moment == Moment.BEFORE_START ? 1 : 2).build()) {
            Throwable thrown = catchThrowable(() -> waiter.inScope(roost, scope -> {
                scope.fork(() -> {
                    subject = scope.fork(live(moment, cleanup));
                    if (moment == Moment.FINISHED) {
                        thrownBy(subject.watch()).shield().await();
                    } else if (moment != Moment.BEFORE_START) {
                        arrived.opened().await();
                    }
                    switch (cause) {
                        case TASK_CANCELLED -> subject.cancel();
                        case SCOPE_CANCELLED -> scope.cancel();
                        case HANDLE_DROPPED -> dropped(subject).await();
                        case SIBLING_FAILED -> throw siblingFailure;
                    }
                });
                return scope.join().await();
            }));
            assertThat(subject.isDone()).isTrue();
            assertThat(cleanups).hasValue(1);
            return thrown;
        }
    }

    private Future<String> live(Moment moment, Future<Void> cleanup) {
        return async(() -> {
            try {
                assertThat(isCancelled().await()).isEqualTo(moment == Moment.BEFORE_START);
                switch (moment) {
                    case BEFORE_START -> yieldNow().await();
                    case RUNNING -> {
                        spinUntilCancelled().await();
                        yieldNow().await();
                    }
                    case SUSPENDED -> arrived.openedByWaiting(sleep(FOREVER)).await();
                    case CLEANING_UP, FINISHED -> {}
                }
                return "value";
            } finally {
                if (moment == Moment.CLEANING_UP) {
                    arrived.openedByWaiting(whenDropped(ready(null))).await();
                }
                yieldNow().shield().await();
                cleanups.incrementAndGet();
                cleanup.await();
            }
        });
    }

    private Future<Void> spinUntilCancelled() {
        return cx -> {
            arrived.open();
            while (!cx.isCancelled()) {
                Thread.onSpinWait();
            }
            return Poll.done();
        };
    }
}
