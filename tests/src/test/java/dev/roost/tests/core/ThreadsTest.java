package dev.roost.tests.core;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.dropped;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.thrownBy;
import static dev.roost.tests.core.Probes.whenDropped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.tests.support.LogEvents;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Interrupts on ordinary threads, and blocking work. */
class ThreadsTest extends OnTwoWorkers {
    /** Returns {@code future}, interrupting the calling thread from another once the future has had to wait. */
    private <T> Future<T> interrupted(Future<T> future) {
        Thread waiter = Thread.currentThread();
        Thread.startVirtualThread(() -> {
            gate.opened().awaitUnchecked();
            waiter.interrupt();
        });
        return gate.openedByWaiting(future);
    }

    @Test
    void anInterruptDropsTheFutureWaitsForItAndThrows() {
        assertThatThrownBy(interrupted(untilDropped("cleaned"))::await).isInstanceOf(InterruptedException.class);
        assertThat(events).containsExactly("cleaned");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void aValueThatCameAnywayIsReturnedWithTheFlagSet() throws Exception {
        assertThat(interrupted(whenDropped(ready("late"))).await()).isEqualTo("late");
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aFailureOfTheCleanupIsSuppressedOnTheInterrupt() {
        Throwable thrown = catchThrowable(interrupted(whenDropped(failing(boom)))::await);
        assertThat(thrown).isInstanceOf(InterruptedException.class);
        assertThat(thrown.getSuppressed()).containsExactly(boom);
    }

    @Test
    void anEarlierInterruptKeepsAnOperationFromHavingAnEffect() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(blocking(() -> events.add("ran"))::await).isInstanceOf(InterruptedException.class);
        assertThat(events).isEmpty();
    }

    @Test
    void anInterruptOfRunDropsTheTask() {
        assertThatThrownBy(() -> roost.run(interrupted(untilDropped("cleaned"))))
                .isInstanceOf(InterruptedException.class);
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void aShieldAndAClosingScopeKeepTheInterruptForLater() throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(untilDropped("cleaned"));
            Thread.currentThread().interrupt();
            sleep(SOON).shield().await();
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void anInterruptThatATaskLeavesDoesNotReachTheNext() throws Exception {
        try (var single = Roost.builder().workers(1).build()) {
            assertThat(single.run(async(() -> {
                        try (var scope = Scope.open()) {
                            scope.fork(() -> Thread.currentThread().interrupt());
                            return scope.fork(() -> Thread.interrupted()).await();
                        }
                    })))
                    .isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void blockingWorkRunsOnAVirtualThreadOfTheSameRuntime(Waiter waiter) throws Exception {
        assertThat(waiter.await(
                        roost, blocking(() -> List.of(Thread.currentThread().isVirtual(), Roost.current()))))
                .isEqualTo(List.of(true, roost));
        assertThatThrownBy(
                        () -> waiter.await(roost, blocking(() -> failing(boom).await())))
                .isSameAs(boom);
    }

    /** Drops {@code work} once it has opened the gate, and returns its value or what it threw. */
    private Object dropOnceStarted(Future<?> work) throws Exception {
        try (var scope = Scope.open()) {
            Task<Object> task = scope.fork(() -> {
                try {
                    return work.await();
                } catch (Throwable thrown) {
                    return thrown;
                }
            });
            gate.opened().await();
            task.cancel();
            return task.await();
        }
    }

    /** Blocks until it is interrupted, and then does {@code next}. */
    private Future<Object> afterInterrupt(Function<InterruptedException, Object> next) {
        return blocking(() -> {
            try {
                gate.open();
                Thread.sleep(FOREVER);
                return "never";
            } catch (InterruptedException e) {
                Thread.sleep(SOON);
                return next.apply(e);
            }
        });
    }

    @Test
    void droppedWorkIsInterruptedAndWaitedForAndItsValueIsDelivered() throws Exception {
        assertThat(dropOnceStarted(afterInterrupt(_ -> "late"))).isEqualTo("late");
    }

    @Test
    void anExceptionCausedByThatInterruptCountsAsCancelled() throws Exception {
        assertThat(dropOnceStarted(afterInterrupt(e -> {
                    throw new IllegalStateException(e);
                })))
                .isInstanceOf(Cancelled.class);
    }

    @Test
    void anyOtherFailureOfDroppedWorkIsReal() throws Exception {
        assertThat(dropOnceStarted(afterInterrupt(_ -> {
                    throw Failures.rethrow(boom);
                })))
                .isSameAs(boom);
    }

    @Test
    void whatFailedOnTheWayOutOfInterruptedWorkIsReal() throws Exception {
        Object thrown = dropOnceStarted(afterInterrupt(e -> {
            e.addSuppressed(boom);
            throw Failures.rethrow(e);
        }));
        assertThat(Failures.real((Throwable) thrown)).isSameAs(boom);
    }

    @Test
    void anInterruptedExceptionWithoutADropIsReal() {
        var unrelated = new InterruptedException();
        assertThatThrownBy(blocking(() -> failing(unrelated).await())::await).isSameAs(unrelated);
    }

    @Test
    void aSocketCallThatTheInterruptEndsCountsAsCancelled() throws Exception {
        try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(dropOnceStarted(blocking(() -> {
                        gate.open();
                        return server.accept();
                    })))
                    .isInstanceOf(Cancelled.class);
        }
    }

    @Test
    void droppingReachesTheScopesInBlockingWork() throws Exception {
        Object thrown = dropOnceStarted(blocking(() -> {
            try (var scope = Scope.open()) {
                scope.fork(gate.openedByWaiting(untilDropped("cleaned")));
                scope.join().await();
            }
        }));
        assertThat(thrown).isInstanceOf(Cancelled.class);
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void blockingWorkCannotOutliveAScopeThatItLeavesOpen() throws Exception {
        blocking(() -> {
                    Scope.supervised(events::add).fork(untilDropped("cleaned"));
                })
                .await();
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void theHookIsRepeatedUntilWorkThatIgnoresInterruptsEnds() throws Exception {
        var hookCalls = new Semaphore(0);
        Future<Object> query = blocking(
                () -> {
                    gate.open();
                    hookCalls.acquireUninterruptibly(2);
                    throw boom;
                },
                hookCalls::release);
        assertThat(dropOnceStarted(query)).isInstanceOf(Cancelled.class);
    }

    @Test
    void theHookIsNotCalledForWorkThatEndsOnItsOwnOrNeverStarts() throws Exception {
        assertThat(blocking(() -> 1, () -> events.add("hook")).await()).isEqualTo(1);
        dropped(thrownBy(blocking(() -> events.add("ran"), () -> events.add("hook"))))
                .await();
        assertThat(events).isEmpty();
    }

    @Test
    void aSlowHookIsWaitedFor() throws Exception {
        var stop = new Semaphore(0);
        dropOnceStarted(blocking(
                () -> {
                    gate.open();
                    stop.acquireUninterruptibly();
                },
                () -> {
                    stop.release();
                    Thread.sleep(SOON.multipliedBy(4));
                    events.add("hook ended");
                }));
        assertThat(events).contains("hook ended");
    }

    @Test
    void aHookThatFailsWhileTheWorkGoesOnIsLogged() throws Exception {
        try (var log = new LogEvents(Async.class.getName())) {
            dropOnceStarted(blocking(
                    () -> {
                        gate.open();
                        while (log.all.isEmpty()) {
                            Thread.interrupted();
                            LockSupport.parkNanos(SOON.toNanos());
                        }
                    },
                    () -> failing(boom).await()));
            assertThat(log.failures()).containsExactly(boom);
        }
    }
}
