package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.diagnostics.Fixtures.LOOPBACK;
import static dev.roost.tests.diagnostics.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Roost;
import dev.roost.executor.Waker;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import dev.roost.tests.support.LogEvents;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ThrowingWakerTest {
    private static final Waker FAULTY = () -> {
        throw new AssertionError("faulty waker");
    };

    @AutoClose
    private final LogEvents logs = new LogEvents("dev.roost");

    @AutoClose
    private final Roost roost = Roost.builder().workers(1).build();

    @Test
    void whateverWakesItLogsTheFailureAndGoesOn() throws Exception {
        var channel = Channel.<Integer>bounded(1);
        var release = new CountDownLatch(1);
        try (var _ = roost.enter();
                var listener = TcpListener.bind(LOOPBACK);
                var scope = Scope.open()) {
            var task = scope.fork(blocking(() -> release.await()));
            var other = scope.fork(task.watch());
            List<Future<?>> futures = List.of(
                    sleep(Duration.ofMillis(1)),
                    channel.receive(),
                    task.watch(),
                    scope.join(),
                    listener.accept(),
                    blocking(() -> release.await()));
            List<Region> regions =
                    futures.stream().map(_ -> Region.detached(FAULTY)).toList();
            for (int i = 0; i < futures.size(); i++) {
                assertThat(regions.get(i).poll(futures.get(i))).isInstanceOf(Poll.Pending.class);
            }

            channel.send(1).await();
            release.countDown();
            TcpStream.connect(listener.localAddress()).await().close();
            other.await();

            eventually().until(() -> logs.all.size() >= futures.size());
            assertThat(logs.all)
                    .allMatch(event -> event.getThrowableProxy().getMessage().equals("faulty waker"));
            for (int i = 0; i < futures.size(); i++) {
                assertThat(regions.get(i).poll(futures.get(i))).isInstanceOf(Poll.Ready.class);
            }
        }
        Census.assertEmptyAndWorking(roost);
    }

    @Test
    void aListenerThatThrowsDoesNotKeepItsTaskAsleep() throws Exception {
        Future<Void> nap = sleep(Duration.ofMillis(1));
        Region[] region = new Region[1];
        Future<Void> listened = cx -> {
            region[0] = region[0] != null ? region[0] : cx.child(FAULTY);
            return region[0].poll(nap);
        };

        roost.run(async(listened::await));

        assertThat(logs.all).isNotEmpty();
        Census.assertEmptyAndWorking(roost);
    }
}
