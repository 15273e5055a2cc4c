package dev.roost.testkit.reactor;

import static java.net.StandardSocketOptions.SO_BROADCAST;
import static java.net.StandardSocketOptions.SO_KEEPALIVE;
import static java.net.StandardSocketOptions.SO_LINGER;
import static java.net.StandardSocketOptions.SO_RCVBUF;
import static java.net.StandardSocketOptions.SO_REUSEPORT;
import static java.net.StandardSocketOptions.TCP_NODELAY;
import static jdk.net.ExtendedSocketOptions.TCP_KEEPCOUNT;
import static jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE;
import static jdk.net.ExtendedSocketOptions.TCP_KEEPINTERVAL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.io.SocketOptions;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Task;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Listening, accepting, connecting and options. */
abstract class ConnectingContract extends RuntimeFixture {
    ConnectingContract(ReactorProvider provider) {
        super(provider);
    }

    @Test
    final void connectsAndAcceptsOverIpv4() throws Exception {
        connectAndAccept(LOOPBACK);
    }

    @Test
    final void connectsAndAcceptsOverIpv6() throws Exception {
        connectAndAccept(loopback("::1"));
    }

    private void connectAndAccept(InetAddress host) throws Exception {
        var server = closeLater(new ServerSocket(0, 1, host));
        var connected = closeLater(TcpStream.connect(new InetSocketAddress(host, server.getLocalPort()))
                .await());
        assertJoined(connected, peer(server.accept()));

        var listener = closeLater(TcpListener.bind(new InetSocketAddress(host, 0)));
        assertEquals(host, listener.localAddress().getAddress());
        Task<TcpStream> accepting = waiting(listener.accept());
        var client = peer(new Socket(host, listener.localAddress().getPort()));
        assertJoined(closeLater(accepting.await()), client);
    }

    private static void assertJoined(TcpStream stream, Socket peer) throws Exception {
        assertEquals(peer.getLocalSocketAddress(), stream.remoteAddress());
        assertEquals(peer.getRemoteSocketAddress(), stream.localAddress());
        assertTrue(stream.getOption(TCP_NODELAY));
        stream.writeAll(bytes("ping")).await();
        assertEquals("ping", receive(peer, 4));
        send(peer, "pong");
        assertEquals("pong", read(stream, 4));
    }

    @Test
    final void wildcardListenerServesBothFamilies() throws Exception {
        var listener = closeLater(TcpListener.bind(new InetSocketAddress(0)));
        for (InetAddress host : List.of(LOOPBACK, loopback("::1"))) {
            var client = peer(new Socket(host, listener.localAddress().getPort()));
            assertJoined(closeLater(listener.accept().await()), client);
        }
        var toWildcard = closeLater(TcpStream.connect(listener.localAddress()).await());
        assertTrue(toWildcard.remoteAddress().getAddress().isLoopbackAddress());
    }

    @Test
    final void connectingToAPortWithNoListenerIsRefusedAndLeavesNothingOpen() throws Exception {
        var listener = TcpListener.bind(ANY_PORT);
        listener.close();
        Set<String> reactorsOwn = descriptors.added();
        var refused = assertThrows(ConnectException.class, TcpStream.connect(listener.localAddress())::await);
        assertTrue(String.valueOf(refused.getMessage())
                .contains(":" + listener.localAddress().getPort()));
        assertEquals(0, socketCount());
        until(() -> reactorsOwn.containsAll(descriptors.added()));
    }

    @Test
    final void bindingAnAddressInUseFails() throws Exception {
        var first = closeLater(TcpListener.bind(ANY_PORT));
        assertThrows(BindException.class, () -> TcpListener.bind(first.localAddress()));
        assertEquals(1, socketCount());
    }

    @Test
    final void portIsFreeAsSoonAsItsListenerIsClosed() throws Exception {
        link();
        link(); // each reactor now has another socket, and its worker is in a poll
        var listener = TcpListener.bind(ANY_PORT);
        for (int i = 0; i < 50; i++) {
            Socket client = dial(listener);
            listener.accept().await().close(); // this end lingers in TIME_WAIT
            assertEquals(-1, client.getInputStream().read());
            client.close();
            listener.close();
            listener = TcpListener.bind(listener.localAddress());
        }
        listener.close();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SO_REUSEPORT")
    final void listenersShareAPortWhenBothAskTo() throws Exception {
        var shared = SocketOptions.defaults().with(SO_REUSEPORT, true);
        var first = closeLater(TcpListener.bind(ANY_PORT, shared));
        assertEquals(
                first.localAddress(),
                closeLater(TcpListener.bind(first.localAddress(), shared)).localAddress());
    }

    @Test
    final void concurrentAcceptsEachGetOneConnectionSpreadOverTheReactors() throws Exception {
        var listener = closeLater(TcpListener.bind(ANY_PORT));
        List<Task<TcpStream>> accepts = new ArrayList<>();
        Set<Integer> dialled = new HashSet<>();
        for (int i = 0; i < 20; i++) {
            accepts.add(waiting(listener.accept()));
        }
        for (int i = 0; i < 20; i++) {
            dialled.add(dial(listener).getLocalPort());
        }
        Set<Integer> accepted = new HashSet<>();
        for (Task<TcpStream> accept : accepts) {
            accepted.add(closeLater(accept.await()).remoteAddress().getPort());
        }
        assertEquals(dialled, accepted);
        listener.close();
        assertEquals(10, roost.reactor().socketCount());
    }

    @Test
    final void droppedAcceptTakesNothingAndPassesItsTurnOn() throws Exception {
        var listener = closeLater(TcpListener.bind(ANY_PORT));
        Task<TcpStream> first = waiting(listener.accept());
        Task<TcpStream> second = waiting(listener.accept());
        drop(first);
        Socket client = dial(listener);
        assertJoined(closeLater(second.await()), client);
    }

    @Test
    final void closingAListenerFailsEveryAcceptAndSparesItsStreams() throws Exception {
        var listener = TcpListener.bind(ANY_PORT);
        Socket client = dial(listener);
        TcpStream accepted = closeLater(listener.accept().await());
        var accepts = List.of(waiting(listener.accept()), waiting(listener.accept()), waiting(listener.accept()));
        listener.close();
        for (Task<TcpStream> accept : accepts) {
            assertThrows(ClosedChannelException.class, accept::await);
        }
        assertJoined(accepted, client);
    }

    @Test
    final void clientsThatResetBeforeTheyAreAcceptedDoNotStopTheListener() throws Exception {
        var listener =
                closeLater(TcpListener.bind(ANY_PORT, SocketOptions.defaults().with(SO_KEEPALIVE, true)));
        for (int i = 0; i < 10; i++) {
            reset(dial(listener));
        }
        Socket healthy = dial(listener);
        TcpStream accepted;
        do {
            accepted = closeLater(listener.accept().await());
        } while (accepted.remoteAddress().getPort() != healthy.getLocalPort());
        assertJoined(accepted, healthy);
    }

    @Test
    final void optionsReachAcceptedAndConnectedStreams() throws Exception {
        var options = SocketOptions.defaults()
                .with(TCP_NODELAY, false)
                .with(SO_RCVBUF, 40_000)
                .with(SO_KEEPALIVE, true)
                .with(TCP_KEEPIDLE, 77)
                .with(TCP_KEEPINTERVAL, 11)
                .with(TCP_KEEPCOUNT, 3);
        var listener = closeLater(TcpListener.bind(ANY_PORT, options));
        var connected =
                closeLater(TcpStream.connect(listener.localAddress(), options).await());
        for (TcpStream stream : List.of(connected, closeLater(listener.accept().await()))) {
            assertFalse(stream.getOption(TCP_NODELAY));
            assertTrue(stream.getOption(SO_KEEPALIVE));
            assertEquals(77, stream.getOption(TCP_KEEPIDLE));
            assertEquals(11, stream.getOption(TCP_KEEPINTERVAL));
            assertEquals(3, stream.getOption(TCP_KEEPCOUNT));
            assertEquals(-1, stream.getOption(SO_LINGER));
            if (OS.LINUX.isCurrentOs()) { // others round it
                assertEquals(40_000, stream.getOption(SO_RCVBUF));
            }
            assertThrows(UnsupportedOperationException.class, () -> stream.setOption(SO_BROADCAST, true));
        }
    }

    @Test
    final void lingerOfZeroMakesClosingAReset() throws Exception {
        Link link = link();
        link.stream().setOption(SO_LINGER, 0);
        assertEquals(0, link.stream().getOption(SO_LINGER));
        link.stream().close();
        assertThrows(SocketException.class, () -> link.peer().getInputStream().read());
    }
}
