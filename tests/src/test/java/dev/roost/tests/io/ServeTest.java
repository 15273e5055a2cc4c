package dev.roost.tests.io;

import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.io.EchoServer.ask;
import static dev.roost.tests.io.Payloads.readText;
import static dev.roost.tests.io.Payloads.utf8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.roost.io.BufferedStream;
import dev.roost.io.ServeOptions;
import dev.roost.io.UnixListener;
import dev.roost.io.UnixStream;
import dev.roost.scope.Scope;
import dev.roost.testkit.EachReactor;
import java.lang.management.ManagementFactory;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
    private static final ServeOptions PATIENT = ServeOptions.defaults().grace(ofMinutes(5));

    @EachReactor
    void aFailingHandlerClosesItsOwnSocketOnly() throws Exception {
        var failure = new AssertionError("handler");
        try (var server = new EchoServer(client -> {
            client.writeAll(utf8("hello")).await();
            throw failure;
        })) {
            for (int i = 0; i < 3; i++) {
                try (var client = server.connect()) {
                    assertThat(readText(client).await()).isEqualTo("hello");
                }
                assertThat(server.failures.take()).isSameAs(failure);
            }
        }
    }

    @EachReactor
    void clientsOverTheLimitWaitForAPlace() throws Exception {
        try (var server = new EchoServer(PATIENT.maxConnections(1));
                var first = server.connect();
                var second = server.connect()) {
            assertThat(ask(first, "one").await()).isEqualTo("one");
            second.writeString("two\n").await();
            second.flush().await();
            assertThat(race(second.readLine(), sleep(ofMillis(100))).await()).isNull();
            first.finishOutput().await();
            assertThat(second.readLine().await()).isEqualTo("two");
        }
    }

    @EachReactor
    void stoppingRefusesNewClientsAndLetsOldOnesFinish() throws Exception {
        try (var server = new EchoServer(PATIENT);
                var client = server.connect()) {
            ask(client, "before").await();
            server.stop.set();
            await().untilAsserted(() ->
                    assertThatThrownBy(() -> server.plainSocket().close()).isInstanceOf(ConnectException.class));
            assertThat(ask(client, "after").await()).isEqualTo("after");
            assertThat(server.serving.isDone()).isFalse();
            client.finishOutput().await();
            server.serving.await();
        }
    }

    @EachReactor
    void closingTheListenerStopsAFullServerAndTheGracePeriodEndsItsHandlers() throws Exception {
        try (var server = new EchoServer(PATIENT.maxConnections(1).grace(ofMillis(20)));
                var client = server.connect()) {
            ask(client, "hello").await();
            server.listener.close();
            server.serving.await();
            assertThat(client.readLine().await()).isNull();
            assertThat(server.failures).isEmpty();
        }
    }

    @EachReactor
    void cancellationClosesEverythingWithoutGrace() throws Exception {
        try (var server = new EchoServer(PATIENT);
                var client = server.connect()) {
            ask(client, "hello").await();
            server.serving.cancel();
            assertThat(client.readLine().await()).isNull();
            await().until(server.serving::isDone);
            assertThatThrownBy(server::connect).isInstanceOf(ConnectException.class);
        }
    }

    @EachReactor
    void servesAUnixSocketAndRemovesItsFile(@TempDir Path folder) throws Exception {
        Path path = folder.resolve("s");
        try (var scope = Scope.open()) {
            scope.fork(UnixListener.bind(path)
                    .serve(client -> EchoServer.echoLines(client).await()));
            try (var client = new BufferedStream(UnixStream.connect(path).await())) {
                assertThat(ask(client, "hello").await()).isEqualTo("hello");
            }
        }
        assertThat(path).doesNotExist();
    }

    /** Pass -Droost.test.connections=100000 for the long run. */
    @EachReactor
    @DisabledOnOs(OS.WINDOWS)
    void servesManyConnectionsWithoutLeakingDescriptors() throws Exception {
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        try (var server = new EchoServer(PATIENT.maxConnections(16))) {
            visit(server, 50);
            long before = system.getOpenFileDescriptorCount();
            visit(server, Integer.getInteger("roost.test.connections", 1000));
            await().until(() -> system.getOpenFileDescriptorCount() <= before);
        }
    }

    @Test
    void senselessOptionsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> PATIENT.maxConnections(0));
        assertThatIllegalArgumentException().isThrownBy(() -> PATIENT.grace(Duration.ofSeconds(-1)));
    }

    /** The clients leave with a reset, so that they do not use up the ports. */
    private static void visit(EchoServer server, int clients) throws Exception {
        for (int i = 0; i < clients; i++) {
            try (var socket = server.plainSocket()) {
                socket.setSoLinger(true, 0);
                socket.getOutputStream().write('\n');
                assertThat(socket.getInputStream().read()).isEqualTo('\n');
            }
            server.failures.clear();
        }
    }
}
