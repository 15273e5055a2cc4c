package dev.roost.examples.proxy;

import static dev.roost.executor.Async.blocking;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roost.examples.Programs;
import dev.roost.examples.Served;
import dev.roost.executor.Future;
import dev.roost.io.ByteStreams;
import dev.roost.io.ServeOptions;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import dev.roost.sync.Event;
import dev.roost.testkit.EachReactor;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ProxyTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private static Future<?> echo(TcpListener listener) {
        return listener.serve(
                ServeOptions.defaults().onFailure(_ -> {}),
                client -> ByteStreams.copy(client, client).await());
    }

    @EachReactor
    void anIdleConnectionIsClosedAndItsPlaceGoesToTheNext() throws Exception {
        try (var backend = new Served(ProxyTest::echo);
                var proxy = new Served(listener ->
                        Proxy.serve(listener, backend.address(), 1, ofMillis(300), new Event().whenSet()))) {
            long start = System.nanoTime();
            try (var idle = new Socket(LOOPBACK, proxy.port())) {
                assertThat(Programs.exchange(proxy.port(), "second")).isEqualTo("second");
                assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(ofMillis(300));
                assertThat(idle.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There is no SIGTERM")
    void drainsOnSigtermAndLosesNoByte() throws Exception {
        byte[] sent = new byte[8 << 20];
        new Random(1).nextBytes(sent);
        try (var backend = new Served(ProxyTest::echo)) {
            Process proxy = Programs.java(Proxy.class, "0", "127.0.0.1", Integer.toString(backend.port()));
            try {
                int port = Integer.parseInt(proxy.inputReader().readLine().replaceAll("\\D", ""));
                try (var client = new Socket(LOOPBACK, port);
                        var scope = Scope.open()) {
                    scope.fork(blocking(() -> {
                        client.getOutputStream().write(sent);
                        client.shutdownOutput();
                    }));
                    var received = ByteBuffer.allocate(sent.length)
                            .put(client.getInputStream().readNBytes(1000));

                    proxy.toHandle().destroy();
                    await().atMost(ofSeconds(15))
                            .untilAsserted(() -> assertThatThrownBy(() -> new Socket(LOOPBACK, port).close())
                                    .isInstanceOf(ConnectException.class));

                    assertThat(received.put(client.getInputStream().readAllBytes())
                                    .flip())
                            .isEqualTo(ByteBuffer.wrap(sent));
                    scope.join().await();
                }
                assertThat(proxy.waitFor()).isEqualTo(143);
            } finally {
                proxy.destroyForcibly();
            }
        }
    }
}
