package dev.roost.tests.core;

import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import dev.roost.tests.support.ChildJvm;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** What Roost costs a process while it has nothing to do. */
class FootprintTest {
    @Test
    void anIdleRuntimesThreadsUseNoProcessorTime() throws Exception {
        try (var roost = Roost.builder().workers(3).build();
                var _ = roost.enter();
                var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                var scope = Scope.open()) {
            scope.fork(sleep(FOREVER));
            scope.fork(listener.accept());
            String worker = scope.fork(() -> Thread.currentThread().getName()).await();
            String prefix = worker.substring(0, worker.indexOf("worker"));
            List<Thread> threads = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().startsWith(prefix))
                    .toList();
            assertThat(threads).hasSizeGreaterThanOrEqualTo(3);

            var previous = new AtomicLong(-1);
            Awaitility.await()
                    .pollInterval(Duration.ofMillis(250))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> {
                        long used = threads.stream()
                                .mapToLong(thread ->
                                        ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
                                .sum();
                        return previous.getAndSet(used) == used;
                    });
        }
    }

    /** Uses Roost as little as it can, and then leaves it busy for ever. */
    static final class Program {
        private Program() {}

        static void main() throws Exception {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            Roost.builder().build().close();
            Roost roost = Roost.builder().build();
            ready(1).timeout(FOREVER).await();
            try (var scope = Scope.open()) {
                scope.join().await();
            }
            Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
            started.removeAll(before);
            IO.println("started " + started);

            try (var _ = roost.enter()) {
                Scope scope = Scope.supervised(Throwable::printStackTrace);
                scope.fork(sleep(FOREVER));
                scope.fork(blocking(() -> Thread.sleep(FOREVER)));
                scope.fork(() -> {
                    while (true) {
                        yieldNow().await();
                    }
                });
                scope.fork(sleep(SOON)).await();
            }
            IO.println("main ends");
        }
    }

    @Test
    void unusedItStartsNothingAndBusyItDoesNotKeepTheJvmAlive() throws Exception {
        var options = List.of("-Xlog:class+load,library", "-XX:TieredStopAtLevel=1");
        List<String> lines = ChildJvm.run(Program.class, options).lines().toList();
        assertThat(lines).contains("started []", "main ends");
        assertThat(lines).anyMatch(line -> line.contains(" dev.roost.executor.Roost "));
        assertThat(lines.stream().filter(line -> line.matches(".* (jnr|com\\.kenai|dev\\.roost\\.reactor)\\..*")))
                .isEmpty();
        assertThat(lines.stream().filter(line -> line.contains("Loaded library")))
                .allMatch(line -> line.contains(System.getProperty("java.home")));
    }
}
