package dev.roost.tests.reactor;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.testkit.EachReactor;
import dev.roost.tests.support.ChildJvm;
import dev.roost.tests.support.Outcome;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.net.spi.InetAddressResolver;
import java.net.spi.InetAddressResolverProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ConnectByNameTest {
    @EachReactor
    void connectsToLocalhostAndToALiteral() throws Exception {
        try (var listener = TcpListener.bind(Machine.ANY_PORT)) {
            for (String host : List.of("localhost", "127.0.0.1")) {
                try (var stream = TcpStream.connect(
                                host, listener.localAddress().getPort())
                        .await()) {
                    assertThat(stream.remoteAddress()).isEqualTo(listener.localAddress());
                    assertThat(stream.remoteAddress().getHostString()).isEqualTo(host);
                }
            }
        }
    }

    @Test
    void emptyHostIsRefused() {
        assertThatThrownBy(() -> TcpStream.connect("", 80).await()).isInstanceOf(IllegalArgumentException.class);
    }

    /** A JVM has one resolver, so the scenarios that need their own run in another. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs 127.0.0.2, and a full backlog that ignores connections")
    void racesTheAddressesOfAName(@TempDir Path folder) throws Exception {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(InetAddressResolverProvider.class.getName()), Resolver.class.getName());
        var classPath = new ArrayList<>(ChildJvm.classPath());
        classPath.add(folder.toString());
        assertThat(Machine.java(classPath, Scenarios.class, "--enable-native-access=ALL-UNNAMED"))
                .isEqualTo(new Outcome(0, ""));
    }

    /** Resolves "to-2-6-1" to 127.0.0.2, ::1 and 127.0.0.1. It never answers for "silent", and knows no other name. */
    public static final class Resolver extends InetAddressResolverProvider implements InetAddressResolver {
        @Override
        public InetAddressResolver get(Configuration configuration) {
            return this;
        }

        @Override
        public String name() {
            return "test";
        }

        @Override
        public Stream<InetAddress> lookupByName(String host, LookupPolicy policy) throws UnknownHostException {
            if (host.equals("silent")) {
                new Semaphore(0).acquireUninterruptibly();
            }
            if (!host.startsWith("to-")) {
                throw new UnknownHostException(host);
            }
            return Stream.of(host.split("-")).skip(1).map(Resolver::address);
        }

        static InetAddress address(String digit) {
            return InetAddress.ofLiteral(digit.equals("6") ? "::1" : "127.0.0." + digit);
        }

        @Override
        public String lookupByAddress(byte[] address) throws UnknownHostException {
            throw new UnknownHostException();
        }
    }

    /** On one port, 127.0.0.1 listens, 127.0.0.2 never answers, and the other addresses refuse. */
    static final class Scenarios {
        public static void main(String[] args) throws Exception {
            for (String reactor : Machine.reactors()) {
                try (var roost = Roost.builder().workers(1).reactor(reactor).build();
                        var _ = roost.enter();
                        var live = TcpListener.bind(Machine.ANY_PORT);
                        var stalled = new ServerSocket(live.localAddress().getPort(), 1, Resolver.address("2"))) {
                    List<Socket> queued = fillBacklog(stalled);
                    run(roost, live.localAddress());
                    assertThat(roost.reactor().socketCount())
                            .as("sockets, the listener included")
                            .isOne();
                    for (Socket socket : queued) {
                        socket.close();
                    }
                }
            }
        }

        private static void run(Roost roost, InetSocketAddress live) throws Exception {
            int port = live.getPort();
            try (var afterRefusals = roost.run(TcpStream.connect("to-3-4-1", port))) {
                assertThat(afterRefusals.remoteAddress()).isEqualTo(live);
            }
            long start = System.nanoTime();
            try (var afterSilence = roost.run(TcpStream.connect("to-2-1", port))) {
                assertThat(afterSilence.remoteAddress()).isEqualTo(live);
                assertThat(System.nanoTime() - start)
                        .isGreaterThanOrEqualTo(ofMillis(250).toNanos());
            }
            assertThatThrownBy(TcpStream.connect("to-3-4-5-6", port)::await)
                    .isInstanceOf(ConnectException.class)
                    .hasMessageContaining("127.0.0.3")
                    .satisfies(failure -> assertThat(failure.getSuppressed())
                            .satisfiesExactly(
                                    next -> assertThat(next).hasMessageContaining("0:0:0:0:0:0:0:1"),
                                    next -> assertThat(next).hasMessageContaining("127.0.0.4"),
                                    next -> assertThat(next).hasMessageContaining("127.0.0.5")));
            assertThatThrownBy(TcpStream.connect("unheard-of", port)::await).isInstanceOf(UnknownHostException.class);
            for (String host : List.of("to-2", "to-3-2-2", "silent")) {
                assertThatThrownBy(TcpStream.connect(host, port).timeout(ofMillis(50))::await)
                        .isInstanceOf(TimeoutException.class);
            }
        }

        private static List<Socket> fillBacklog(ServerSocket server) throws IOException {
            List<Socket> sockets = new ArrayList<>();
            for (int i = 0; i < 2; i++) { // Linux queues one more than the backlog
                sockets.add(new Socket(server.getInetAddress(), server.getLocalPort()));
            }
            return sockets;
        }
    }
}
