package dev.roost.testkit;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Future;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import dev.roost.sync.Mutex;
import dev.roost.sync.Semaphore;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Each bug is found, its seed finds it again, and the corrected code passes. */
class PlantedBugsTest {
    private static final int RUNS = 100;

    @Test
    void findsAnUpdateThatIsLostAcrossAnAwaitThatNeverWaits() {
        assertFoundAndReplayed(_ -> deposits(new Mutex(), new Mutex()), "expected: 2");
        Simulator.explore(RUNS, _ -> {
            var shared = new Mutex();
            deposits(shared, shared);
        });
    }

    private static void deposits(Mutex first, Mutex second) throws Exception {
        var balance = new AtomicInteger();
        Channel<Integer> audit = Channel.unbounded();
        try (var scope = Scope.open()) {
            for (Mutex mutex : new Mutex[] {first, second}) {
                scope.fork(() -> {
                    try (var _ = mutex.lock().await()) {
                        int seen = balance.get();
                        audit.send(seen).await();
                        balance.set(seen + 1);
                    }
                });
            }
            scope.join().await();
        }
        assertThat(balance.get()).isEqualTo(2);
    }

    @Test
    void findsLocksTakenInOppositeOrders() {
        var awaitLine = "  | at " + getClass().getName();
        assertThatThrownBy(() -> Simulator.explore(RUNS, _ -> lockPairs(true)))
                .hasMessageContainingAll("Seed ", "Deadlock", "2 tasks", awaitLine);
        Simulator.explore(RUNS, _ -> lockPairs(false));
    }

    private static void lockPairs(boolean opposite) throws Exception {
        var a = new Mutex();
        var b = new Mutex();
        try (var scope = Scope.open()) {
            scope.fork(lockBoth(a, b));
            scope.fork(opposite ? lockBoth(b, a) : lockBoth(a, b));
            scope.join().await();
        }
    }

    private static Future<Void> lockBoth(Mutex outer, Mutex inner) {
        return async(() -> {
            try (var _ = outer.lock().await()) {
                inner.lock().await().close();
            }
        });
    }

    @Test
    void findsAParserThatAssumesWholeReads() {
        assertFoundAndReplayed(_ -> greeting(false), "expected: \"hello\"");
        Simulator.explore(RUNS, _ -> greeting(true));
    }

    private static void greeting(boolean loops) throws Exception {
        try (var listener = TcpListener.bind(new InetSocketAddress(80));
                var client = TcpStream.connect(listener.localAddress()).await();
                var server = listener.accept().await()) {
            client.writeAll(UTF_8.encode("hello")).await();
            var buffer = ByteBuffer.allocate(5);
            do {
                server.read(buffer).await();
            } while (loops && buffer.hasRemaining());
            assertThat(UTF_8.decode(buffer.flip()).toString()).isEqualTo("hello");
        }
    }

    @Test
    void findsAPermitThatCancellationLeaks() {
        assertThatThrownBy(() -> sweepPermits(permits -> async(() -> {
                    var permit = permits.acquire().await();
                    sleep(ofMillis(1)).await();
                    permit.close();
                })))
                .hasMessageContainingAll("Failed when cancelled at step", "expected: 1");
        int steps = sweepPermits(permits -> async(() -> {
            try (var _ = permits.acquire().await()) {
                sleep(ofMillis(1)).await();
            }
        }));
        assertThat(steps).isGreaterThanOrEqualTo(3);
    }

    @Test
    void findsALeakInAChildAtAnAwaitThatNeverWaits() {
        assertThatThrownBy(() -> sweepPermits(permits -> async(() -> {
                    try (var scope = Scope.open()) {
                        scope.fork(() -> {
                            var permit = permits.acquire().await();
                            Channel.unbounded().send("at once").await();
                            permit.close();
                        });
                        scope.join().await();
                    }
                })))
                .hasMessageContainingAll("Failed when cancelled at step", "expected: 1");
    }

    private static int sweepPermits(Function<Semaphore, Future<Void>> user) {
        return CancellationSweep.run(sweep -> {
            var permits = new Semaphore(1);
            sweep.drive(user.apply(permits));
            assertThat(permits.available()).isEqualTo(1);
        });
    }

    private static void assertFoundAndReplayed(Simulator.Scenario scenario, String symptom) {
        Throwable found = catchThrowable(() -> Simulator.explore(RUNS, scenario));
        assertThat(found).hasMessageContaining(symptom);
        var seed = Pattern.compile("-Droost.seed=(\\d+)").matcher(found.getMessage());
        assertThat(seed.find()).isTrue();
        assertThatThrownBy(() -> Simulator.replay(Long.parseLong(seed.group(1)), scenario))
                .hasMessage(found.getMessage());
    }
}
