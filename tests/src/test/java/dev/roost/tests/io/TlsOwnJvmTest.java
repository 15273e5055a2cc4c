package dev.roost.tests.io;

import static dev.roost.tests.io.Payloads.noise;
import static dev.roost.tests.io.Payloads.readToEnd;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Async;
import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import dev.roost.io.MemoryStream;
import dev.roost.scope.Scope;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.ByteBuffer;
import java.security.Security;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What can be seen only in a JVM with a quiet heap, whose keys wear out after a few records. */
class TlsOwnJvmTest {
    private static String report;

    @BeforeAll
    static void runProgram() throws Exception {
        var result = ChildProcess.run(Programs.java(Program.class)).await();
        report = result.stdout();
        assertThat(result.exitCode()).as(report).isZero();
    }

    @Test
    void keysAreUpdatedWhileBothDirectionsAreFull() {
        assertThat(report).contains("intact: true true");
    }

    @Test
    void anIdleConnectionHoldsLessThanOneRecord() {
        assertThat(Integer.parseInt(report.replaceAll("(?s).*bytes per idle end: (\\d+).*", "$1")))
                .isLessThan(16 * 1024);
    }

    static final class Program {
        public static void main(String[] args) throws Exception {
            Security.setProperty("jdk.tls.keyLimits", "AES/GCM/NoPadding KeyUpdate 2^16");
            exchangeInBulk();
            measureIdle(50);
        }

        private static void exchangeInBulk() throws Exception {
            var wire = MemoryStream.pair(3000);
            var tls = Certificates.connect(wire.left(), wire.right()).await();
            byte[] up = noise(1_000_000);
            byte[] down = noise(3_000_000); // goes on after the client has finished its output
            try (var scope = Scope.open()) {
                scope.fork(sendAndFinish(tls.client(), ByteBuffer.wrap(up)));
                scope.fork(sendAndFinish(tls.server(), ByteBuffer.wrap(down)));
                var atServer = scope.fork(readToEnd(tls.server(), 50_000));
                var atClient = scope.fork(readToEnd(tls.client(), 1000));
                System.out.println(
                        "intact: " + Arrays.equals(atServer.await(), up) + " " + Arrays.equals(atClient.await(), down));
            }
        }

        private static void measureIdle(int connections) throws Exception {
            try (var scope = Scope.open()) {
                addIdle(scope, 5);
                long before = liveHeap();
                addIdle(scope, connections);
                System.out.println("bytes per idle end: " + (liveHeap() - before) / (2L * connections));
            }
        }

        private static void addIdle(Scope scope, int connections) throws Exception {
            var waiting = new CountDownLatch(2 * connections);
            for (int i = 0; i < connections; i++) {
                var tls = Certificates.connect(Certificates.CLIENT, Certificates.SERVER, "localhost")
                        .await();
                for (var end : List.of(tls.client(), tls.server())) {
                    scope.fork(() -> {
                        var lines = new BufferedStream(end);
                        EchoServer.ask(lines, "hello").await();
                        Async.all(List.of(lines.readLine(), Async.async(() -> waiting.countDown())))
                                .await();
                    });
                }
            }
            waiting.await();
        }

        private static long liveHeap() {
            System.gc();
            // As the collection left it. Present usage counts a whole allocation buffer for each thread that ran since.
            return ManagementFactory.getMemoryPoolMXBeans().stream()
                    .map(MemoryPoolMXBean::getCollectionUsage)
                    .filter(Objects::nonNull)
                    .mapToLong(MemoryUsage::getUsed)
                    .sum();
        }
    }
}
