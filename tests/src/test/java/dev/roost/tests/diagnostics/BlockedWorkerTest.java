package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.diagnostics.Fixtures.LOOPBACK;
import static dev.roost.tests.diagnostics.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import dev.roost.executor.Future;
import dev.roost.executor.Region;
import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.scope.TaskTree;
import dev.roost.testkit.EachReactor;
import dev.roost.tests.support.LogEvents;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings("roost:blocking") // some tasks hold their worker on purpose
class BlockedWorkerTest {
    @AutoClose
    private final LogEvents logs = new LogEvents("dev.roost");

    @Test
    void itIsLoggedOnceWithItsStack() throws Exception {
        try (var roost = Roost.builder().workers(2).build();
                var _ = roost.enter();
                var scope = Scope.open()) {
            scope.fork(() -> {
                        while (logs.all.isEmpty()) {
                            Thread.sleep(5); // blocks
                        }
                        Thread.sleep(100);
                    })
                    .await();
            assertThat(roost.metrics().stalls()).isOne();
        }
        assertThat(logs.all).singleElement().satisfies(event -> {
            assertThat(event.getLevel()).isEqualTo(Level.WARN);
            assertThat(event.getFormattedMessage()).contains("-worker-", "Async.blocking");
            assertThat(ThrowableProxyUtil.asString(event.getThrowableProxy()))
                    .contains(Fixtures.lineOf(BlockedWorkerTest.class, "blocks"));
        });
    }

    /** Sockets go to the workers' reactors in turn, so some of these belong to the blocked worker. */
    @EachReactor
    void anotherWorkerTakesOverItsQueueTimersAndSockets() throws Exception {
        String reactor = Roost.current().reactorName();
        try (var roost = Roost.builder().workers(2).reactor(reactor).build();
                var _ = roost.enter();
                var scope = Scope.open()) {
            var blocked = new CountDownLatch(1);
            var release = new CountDownLatch(1);
            var timerFired = new CountDownLatch(1);
            var childrenRan = new CountDownLatch(100);
            var hog = scope.fork(() -> {
                Future<Void> timer = sleep(Duration.ofMillis(20));
                Region.detached(timerFired::countDown).poll(timer); // sets it on this very worker
                for (int i = 0; i < 100; i++) {
                    scope.fork(ready(i).map(_ -> countDown(childrenRan)));
                }
                blocked.countDown();
                return release.await(50, TimeUnit.SECONDS);
            });
            try {
                blocked.await();
                eventually().until(() -> childrenRan.getCount() == 0 && timerFired.getCount() == 0);
                for (int i = 0; i < 4; i++) {
                    exchange(scope, roost);
                }
            } finally {
                release.countDown();
            }
            assertThat(hog.await()).as("still blocked after all that").isTrue();
        }
    }

    private static boolean countDown(CountDownLatch latch) {
        latch.countDown();
        return true;
    }

    /** Takes three sockets, an odd number, so that the next call has each on the other reactor. */
    private static void exchange(Scope scope, Roost roost) throws Exception {
        try (var listener = TcpListener.bind(LOOPBACK)) {
            var server = scope.fork(() -> {
                try (var stream = listener.accept().await()) {
                    return stream.read(ByteBuffer.allocate(8)).await();
                }
            });
            try (var client = TcpStream.connect(listener.localAddress()).await()) {
                eventually().until(() -> TaskTree.of(roost).toString().contains("reading from a socket"));
                client.writeAll(ByteBuffer.allocate(1)).await();
                assertThat(server.await()).isOne();
            }
        }
    }
}
