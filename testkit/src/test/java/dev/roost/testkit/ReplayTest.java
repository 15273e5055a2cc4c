package dev.roost.testkit;

import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.sync.Select.onReceive;
import static dev.roost.sync.Select.select;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ReplayTest {
    private static final int SEEDS = 200;

    @Test
    void theSameSeedGivesTheSameTraceAndOtherSeedsGiveOthers() {
        Set<List<String>> traces = new HashSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            List<String> trace = trace(seed);
            assertThat(trace(seed)).as("seed %d", seed).isEqualTo(trace);
            traces.add(trace);
        }
        assertThat(traces).hasSize(SEEDS);
    }

    @Simulation(runs = 20)
    void aThreadThatYieldsLetsTasksRun() throws Exception {
        try (var scope = Scope.open()) {
            var task = scope.fork(() -> "ran");
            while (!task.isDone()) {
                yieldNow().await();
            }
            assertThat(task.await()).isEqualTo("ran");
        }
    }

    @Simulation(runs = 1)
    void blockingWorkThatWaitsForATaskIsLeftToRunBesideIt() throws Exception {
        var started = new CountDownLatch(1);
        var answered = new CountDownLatch(1);
        try (var scope = Scope.open()) {
            var work = scope.fork(blocking(() -> {
                started.countDown();
                answered.await();
                return "answered";
            }));
            while (started.getCount() > 0) {
                yieldNow().await();
            }
            scope.fork(() -> answered.countDown());
            assertThat(work.await()).isEqualTo("answered");
        }
    }

    /** The list is not thread-safe, which is sound only if one thing runs at a time. */
    private static List<String> trace(long seed) {
        List<String> trace = new ArrayList<>();
        Simulator.replay(seed, simulator -> {
            Consumer<Object> log = event -> trace.add(simulator.time().elapsed() + " " + event);
            Channel<String> left = Channel.bounded(3);
            Channel<String> right = Channel.bounded(3);
            try (var listener = TcpListener.bind(new InetSocketAddress(0));
                    var scope = Scope.open()) {
                for (int i = 0; i < 3; i++) {
                    int id = i;
                    scope.fork(() -> {
                        sleep(ofMillis(simulator.random().nextInt(2))).await();
                        log.accept("task " + id);
                        left.send("from task " + id).await();
                    });
                    scope.fork(blocking(() -> {
                        log.accept("blocking " + id);
                        right.send("from blocking " + id).await();
                    }));
                }
                scope.fork(() -> {
                    try (var stream = TcpStream.connect(listener.localAddress()).await()) {
                        stream.writeAll(ByteBuffer.allocate(100_000)).await();
                    }
                });
                scope.fork(() -> {
                    try (var stream = listener.accept().await()) {
                        for (int count = 0; count >= 0; log.accept(count)) {
                            count = stream.read(ByteBuffer.allocate(20_000)).await();
                        }
                    }
                });
                for (int i = 0; i < 6; i++) {
                    log.accept(select(onReceive(left, it -> it), onReceive(right, it -> it))
                            .await());
                }
                scope.join().await();
            }
        });
        return trace;
    }
}
