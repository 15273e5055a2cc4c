package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.ready;
import static dev.roost.tests.diagnostics.Fixtures.LOOPBACK;
import static dev.roost.tests.diagnostics.Fixtures.eventually;
import static dev.roost.tests.diagnostics.Fixtures.forever;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Future;
import dev.roost.executor.Metrics;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

@SuppressWarnings("roost:blocking") // some tasks hold their worker on purpose
class MetricsTest {
    @Test
    void anUnusedRuntimeHasCountedNothing() {
        try (var roost = Roost.builder().workers(2).build()) {
            assertThat(roost.metrics()).isEqualTo(new Metrics(0, 0, 0, List.of(0, 0), 0, 0, 0, 0, 0, 0));
        }
    }

    @Test
    void gaugesFollowWhatIsLiveAndTotalsWhatHasEnded() throws Exception {
        try (var roost = Roost.builder().workers(2).build();
                var _ = roost.enter()) {
            try (var _ = TcpListener.bind(LOOPBACK);
                    var scope = Scope.supervised(_ -> {})) {
                scope.fork(forever());
                scope.fork(forever());
                scope.fork(blocking(() -> new CountDownLatch(1).await()));
                scope.fork(ready(1));
                scope.fork((Future<Void>) _ -> {
                    throw new IOException();
                });
                eventually().untilAsserted(() -> assertThat(figures(roost)).containsExactly(3L, 2L, 1L, 2L, 1L, 1L));
            }
            assertThat(figures(roost)).containsExactly(0L, 5L, 1L, 0L, 0L, 0L);
            assertThat(roost.metrics().polls()).isGreaterThanOrEqualTo(8);
        }
    }

    private static List<Long> figures(Roost roost) {
        Metrics now = roost.metrics();
        return List.of(
                now.liveTasks(), now.endedTasks(), now.failedTasks(), now.timers(), now.sockets(), now.blockingCalls());
    }

    @Test
    void tasksBehindABusyOneCountAsQueued() throws Exception {
        try (var roost = Roost.builder().workers(1).build();
                var _ = roost.enter();
                var scope = Scope.open()) {
            var entered = new CountDownLatch(1);
            var release = new CountDownLatch(1);
            scope.fork(() -> {
                entered.countDown();
                release.await();
            });
            entered.await();
            for (int i = 0; i < 5; i++) {
                scope.fork(ready(i));
            }
            Metrics metrics = roost.metrics();
            release.countDown();
            assertThat(metrics.queueDepths()).containsExactly(5);
            assertThat(metrics.queuedTasks()).isEqualTo(5);
        }
    }

    @Test
    void stealsAreCounted() throws Exception {
        try (var roost = Roost.builder().workers(2).build();
                var _ = roost.enter();
                var scope = Scope.open()) {
            while (roost.metrics().steals() == 0) {
                for (int i = 0; i < 1000; i++) {
                    scope.fork((Future<Void>) _ -> {
                        for (long start = System.nanoTime(); System.nanoTime() - start < 20_000; ) {
                            Thread.onSpinWait();
                        }
                        return Poll.done();
                    });
                }
                scope.join().await();
            }
            assertThat(roost.metrics().steals()).isPositive();
        }
    }
}
