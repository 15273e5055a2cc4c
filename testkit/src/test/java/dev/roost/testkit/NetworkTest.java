package dev.roost.testkit;

import static dev.roost.testkit.LikeRealSocketsTest.readToEnd;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.io.SocketOptions;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.io.UdpSocket;
import dev.roost.scope.Scope;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** The faults of the simulated network. */
class NetworkTest {
    private static final InetSocketAddress SERVER = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.2"), 80);
    private static final InetSocketAddress OTHER = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.3"), 80);

    @Simulation(runs = 3)
    void connectingTakesOneRoundTrip(Network network, VirtualTime time) throws Exception {
        network.delay(ofMillis(40), ofMillis(40));
        try (var _ = TcpListener.bind(SERVER);
                var _ = TcpStream.connect(SERVER).await()) {
            assertThat(time.elapsed()).isEqualTo(ofMillis(80));
        }
    }

    @Simulation(runs = 20)
    void aPartitionStallsOnlyItsEndpointAndLosesNothing(Network network, VirtualTime time) throws Exception {
        try (var listener = TcpListener.bind(SERVER);
                var _ = TcpListener.bind(OTHER);
                var client = TcpStream.connect(SERVER).await();
                var server = listener.accept().await()) {
            client.writeAll(UTF_8.encode("before ")).await();
            try (var _ = network.partition(SERVER)) {
                client.writeAll(UTF_8.encode("during ")).await();
                assertTimesOut(server.read(ByteBuffer.allocate(1)));
                assertTimesOut(TcpStream.connect(SERVER));
                TcpStream.connect(OTHER).await().close();
            }
            client.writeAll(UTF_8.encode("after")).await();
            client.shutdownOutput();
            assertThat(readToEnd(server)).asString(UTF_8).isEqualTo("before during after");
            assertThat(time.elapsed()).isGreaterThan(ofHours(2));
        }
    }

    @Simulation(runs = 10)
    void aResetFailsBothEndsAndSparesTheListener(Network network, VirtualTime time) throws Exception {
        try (var listener = TcpListener.bind(SERVER);
                var client = TcpStream.connect(SERVER).await();
                var server = listener.accept().await();
                var scope = Scope.supervised(_ -> {})) {
            var read = scope.fork(server.read(ByteBuffer.allocate(1)));
            time.runUntilIdle();
            network.reset(new InetSocketAddress(0));
            assertThatThrownBy(read::await).isInstanceOf(SocketException.class);
            assertThatThrownBy(client.write(ByteBuffer.allocate(1))::await).isInstanceOf(SocketException.class);
            TcpStream.connect(SERVER).await().close();
        }
    }

    @Simulation(runs = 5)
    void aPeerThatDoesNotReadHoldsTheWriterBack() throws Exception {
        try (var _ = TcpListener.bind(SERVER);
                var client = TcpStream.connect(SERVER).await()) {
            var data = ByteBuffer.allocate(100_000);
            assertTimesOut(client.writeAll(data));
            assertThat(data.position()).isEqualTo(65_536);
        }
    }

    @Simulation(runs = 5)
    void aFullBacklogMakesClientsWait(VirtualTime time) throws Exception {
        try (var listener = TcpListener.bind(SERVER, SocketOptions.defaults().backlog(1));
                var _ = TcpStream.connect(SERVER).await();
                var scope = Scope.open()) {
            var second = scope.fork(TcpStream.connect(SERVER));
            time.advance(ofSeconds(10));
            assertThat(second.isDone()).isFalse();
            listener.accept().await().close();
            second.await().close();
        }
    }

    @Simulation(runs = 3)
    void datagramsAreReorderedAndLost(Network network) throws Exception {
        network.loseDatagrams(0.5);
        try (var receiver = UdpSocket.bind(SERVER);
                var sender = UdpSocket.connect(SERVER)) {
            for (int i = 0; i < 200; i++) {
                sender.send(ByteBuffer.allocate(4).putInt(0, i)).await();
            }
            List<Integer> received = new ArrayList<>();
            assertThatThrownBy(() -> {
                        while (true) {
                            received.add(receiver.receive()
                                    .timeout(ofSeconds(1))
                                    .await()
                                    .data()
                                    .getInt());
                        }
                    })
                    .isInstanceOf(TimeoutException.class);
            assertThat(received).hasSizeBetween(60, 140).doesNotHaveDuplicates();
            assertThat(received).isNotEqualTo(received.stream().sorted().toList());
        }
    }

    @Simulation(runs = 1)
    void whatCannotBeSimulatedIsRefused(Network network) {
        assertThatIllegalArgumentException().isThrownBy(() -> network.delay(ofSeconds(2), ofSeconds(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> network.loseDatagrams(Double.NaN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> network.reset(InetSocketAddress.createUnresolved("db", 1)));
    }

    private static void assertTimesOut(Future<?> future) {
        assertThatThrownBy(future.timeout(ofHours(1))::await).isInstanceOf(TimeoutException.class);
    }
}
