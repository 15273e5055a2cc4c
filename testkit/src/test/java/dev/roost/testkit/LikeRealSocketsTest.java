package dev.roost.testkit;

import static dev.roost.executor.Async.race;
import static java.net.StandardSocketOptions.SO_LINGER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.io.ByteStream;
import dev.roost.io.Datagram;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.io.UdpSocket;
import dev.roost.io.UnixListener;
import dev.roost.io.UnixStream;
import dev.roost.scope.Scope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The same expectations, of the real reactors and of the simulated network. */
class LikeRealSocketsTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    /** More than is buffered for a peer that does not read. */
    private static final int TOO_MUCH = 24 << 20;

    @EachReactor
    @Simulation(runs = 10)
    @Retention(RetentionPolicy.RUNTIME)
    @interface Everywhere {}

    private TcpListener listener;
    private TcpStream client;
    private TcpStream server;

    @BeforeEach
    void connect() throws Exception {
        listener = TcpListener.bind(ANY_PORT);
        client = TcpStream.connect(listener.localAddress()).await();
        server = listener.accept().await();
    }

    @AfterEach
    void close() {
        listener.close();
        client.close();
        server.close();
    }

    @Everywhere
    void theEndsAgreeOnTheirAddresses() throws Exception {
        assertThat(client.localAddress()).isEqualTo(server.remoteAddress());
        assertThat(client.remoteAddress()).isEqualTo(server.localAddress()).isEqualTo(listener.localAddress());
    }

    @Everywhere
    void moreThanABufferHoldsArrivesInOrderAndThenTheEnd() throws Exception {
        byte[] data = new byte[500_000];
        new Random(1).nextBytes(data);
        try (var scope = Scope.open()) {
            scope.fork(() -> {
                client.writeAll(ByteBuffer.wrap(data)).await();
                client.close();
            });
            assertThat(readToEnd(server)).isEqualTo(data);
        }
    }

    @Everywhere
    void aHalfClosedStreamStillGetsItsReply() throws Exception {
        client.shutdownOutput();
        assertThat(readToEnd(server)).isEmpty();
        server.writeAll(UTF_8.encode("reply")).await();
        server.close();
        assertThat(readToEnd(client)).asString(UTF_8).isEqualTo("reply");
        assertThatThrownBy(client.writeAll(UTF_8.encode("more"))::await).isInstanceOf(IOException.class);
    }

    @Everywhere
    void aLingerOfZeroResets() throws Exception {
        server.setOption(SO_LINGER, 0);
        server.close();
        assertIsReset(client);
    }

    /** As the kernel does. The JDK shuts the output first, so on NIO the peer may see a clean end. */
    @Simulation(runs = 10)
    void closingWithUnreadBytesResets() throws Exception {
        while (true) { // until two bytes have gone in one packet, so that one stays unread
            var two = ByteBuffer.allocate(2);
            int sent = client.write(two).await();
            server.read(ByteBuffer.allocate(1)).await();
            if (sent == 2) {
                break;
            }
        }
        server.close();
        assertIsReset(client);
    }

    @Everywhere
    void writingToAPeerThatHasClosedFailsInTheEnd() {
        server.close();
        assertThatThrownBy(client.writeAll(ByteBuffer.allocate(8 << 20))::await).isInstanceOf(SocketException.class);
    }

    @Everywhere
    void closingFailsARead() {
        try (var scope = Scope.supervised(_ -> {})) {
            var read = scope.fork(client.read(ByteBuffer.allocate(1)));
            client.close();
            assertThatThrownBy(read::await).isInstanceOf(ClosedChannelException.class);
        }
    }

    @Everywhere
    void aClosedListenerResetsItsQueueRefusesNewcomersAndFreesItsPort() throws Exception {
        InetSocketAddress address = listener.localAddress();
        assertThatThrownBy(() -> TcpListener.bind(address)).isInstanceOf(BindException.class);
        try (var queued = TcpStream.connect(address).await()) {
            listener.close();
            assertIsReset(queued);
        }
        assertThatThrownBy(TcpStream.connect(address)::await).isInstanceOf(ConnectException.class);
        TcpListener.bind(address).close();
    }

    @Everywhere
    void datagramsArriveWholeAndAClosedPortIsReported() throws Exception {
        var receiver = UdpSocket.bind(ANY_PORT);
        try (var sender = UdpSocket.connect(receiver.localAddress())) {
            try (receiver) {
                sender.send(ByteBuffer.allocate(9_000)).await();
                var datagram = receiver.receive().await();
                assertThat(datagram.data().remaining()).isEqualTo(9_000);
                assertThat(datagram.sender()).isEqualTo(sender.localAddress());
                assertThatThrownBy(sender.send(ByteBuffer.allocate(70_000))::await)
                        .isInstanceOf(SocketException.class);
            }
            sender.send(ByteBuffer.allocate(1)).await();
            assertThatThrownBy(sender.receive()::await).isInstanceOf(PortUnreachableException.class);
        }
    }

    @Everywhere
    void aUnixSocketHoldsItsPathAndCarriesBytes(@TempDir Path folder) throws Exception {
        Path path = folder.resolve("s");
        try (var unix = UnixListener.bind(path);
                var caller = UnixStream.connect(path).await();
                var called = unix.accept().await()) {
            assertThatThrownBy(() -> UnixListener.bind(path)).isInstanceOf(BindException.class);
            assertThat(caller.remoteAddress()).isEqualTo(called.localAddress()).isEqualTo(unix.localAddress());
            assertThat(called.remoteAddress().getPath()).isEqualTo(Path.of(""));
            caller.writeAll(UTF_8.encode("hello")).await();
            caller.shutdownOutput();
            assertThat(readToEnd(called)).asString(UTF_8).isEqualTo("hello");
        }
        assertThatThrownBy(UnixStream.connect(path)::await).isInstanceOf(SocketException.class);
        UnixListener.bind(path).close();
    }

    @Everywhere
    void aResetFailsTheReaderAndTheWriterAndNeverLooksLikeAnEnd() throws Exception {
        try (var scope = Scope.supervised(_ -> {})) {
            var read = scope.fork(client.read(ByteBuffer.allocate(1)));
            var write = scope.fork(client.writeAll(ByteBuffer.allocate(TOO_MUCH)));
            server.readable().await();
            server.setOption(SO_LINGER, 0);
            server.close();
            assertThatThrownBy(read::await).isInstanceOf(SocketException.class);
            assertThatThrownBy(write::await).isInstanceOf(SocketException.class);
            assertIsReset(client);
        }
    }

    @Everywhere
    void aDroppedReadTakesNothingAndADroppedWriteShowsHowFarItGot() throws Exception {
        var data = ByteBuffer.allocate(TOO_MUCH);
        assertThatThrownBy(server.read(ByteBuffer.allocate(8)).timeout(ofMillis(1))::await)
                .isInstanceOf(TimeoutException.class);
        race(client.writeAll(data), server.readable()).await();
        client.shutdownOutput();
        assertThat(data.position()).isBetween(1, TOO_MUCH - 1);
        assertThat(readToEnd(server)).hasSize(data.position());
    }

    @Everywhere
    void shuttingTheOutputFailsAWriteThatIsUnderWay() throws Exception {
        try (var scope = Scope.supervised(_ -> {})) {
            var write = scope.fork(client.writeAll(ByteBuffer.allocate(TOO_MUCH)));
            server.readable().await();
            client.shutdownOutput();
            assertThatThrownBy(write::await).isInstanceOf(IOException.class);
        }
    }

    @Everywhere
    void aGatheringWriteKeepsItsOrder() throws Exception {
        var direct = ByteBuffer.allocateDirect(3).put(UTF_8.encode("two")).flip();
        client.writeAll(UTF_8.encode("one "), ByteBuffer.allocate(0), direct, UTF_8.encode(" three"))
                .await();
        client.close();
        assertThat(readToEnd(server)).asString(UTF_8).isEqualTo("one two three");
    }

    @Everywhere
    void aConnectedUdpSocketHearsOnlyItsPeerAndEmptyDatagramsArrive() throws Exception {
        try (var peer = UdpSocket.bind(ANY_PORT);
                var stranger = UdpSocket.bind(ANY_PORT);
                var socket = UdpSocket.connect(peer.localAddress())) {
            stranger.send(ByteBuffer.allocate(3), socket.localAddress()).await();
            peer.send(ByteBuffer.allocate(0), socket.localAddress()).await();
            assertThat(socket.receive().await()).isEqualTo(new Datagram(ByteBuffer.allocate(0), peer.localAddress()));
        }
    }

    private static void assertIsReset(TcpStream stream) {
        assertThatThrownBy(() -> readToEnd(stream)).isInstanceOf(SocketException.class);
    }

    static byte[] readToEnd(ByteStream stream) throws Exception {
        var bytes = new ByteArrayOutputStream();
        var buffer = ByteBuffer.allocate(30_000);
        while (stream.read(buffer.clear()).await() >= 0) {
            bytes.write(buffer.array(), 0, buffer.position());
        }
        return bytes.toByteArray();
    }
}
