package dev.roost.testkit.reactor;

import static java.net.StandardSocketOptions.SO_BROADCAST;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.io.Datagram;
import dev.roost.io.SocketOptions;
import dev.roost.io.UdpSocket;
import dev.roost.scope.Task;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** UDP. */
abstract class DatagramContract extends RuntimeFixture {
    private static final int LARGEST = 65_507;

    DatagramContract(ReactorProvider provider) {
        super(provider);
    }

    @Test
    final void datagramsOfEverySizeArriveWhole() throws Exception {
        var socket = closeLater(UdpSocket.bind(ANY_PORT));
        DatagramSocket peer = peerAt(LOOPBACK);
        for (int size : new int[] {0, 1, 1_500, LARGEST}) {
            exchange(socket, peer, size);
        }
    }

    @Test
    final void wildcardSocketServesBothFamilies() throws Exception {
        var socket = closeLater(UdpSocket.bind(new InetSocketAddress(0)));
        exchange(socket, peerAt(LOOPBACK), 10);
        exchange(socket, peerAt(loopback("::1")), 10);
    }

    private void exchange(UdpSocket socket, DatagramSocket peer, int size) throws Exception {
        Task<Datagram> receiving = waiting(socket.receive());
        peer.send(new DatagramPacket(
                noise(size), size, peer.getLocalAddress(), socket.localAddress().getPort()));
        Datagram datagram = receiving.await();
        assertEquals(new Datagram(ByteBuffer.wrap(noise(size)), addressOf(peer)), datagram);

        socket.send(datagram.data(), datagram.sender()).await();
        assertFalse(datagram.data().hasRemaining());
        assertEquals(ByteBuffer.wrap(noise(size)), take(peer));
    }

    @Test
    final void oversizedDatagramFailsAndNothingIsSent() throws Exception {
        var socket = closeLater(UdpSocket.bind(ANY_PORT));
        DatagramSocket peer = peerAt(LOOPBACK);
        for (int size : new int[] {LARGEST + 1, 100_000}) {
            var data = ByteBuffer.allocate(size);
            assertThrows(SocketException.class, socket.send(data, addressOf(peer))::await);
            assertEquals(0, data.position());
        }
        exchange(socket, peer, 5);
    }

    @Test
    final void ipv4SocketCannotSendToIpv6() throws Exception {
        var socket = closeLater(UdpSocket.bind(ANY_PORT));
        DatagramSocket peer = peerAt(loopback("::1"));
        assertThrows(SocketException.class, socket.send(bytes("x"), addressOf(peer))::await);
    }

    @Test
    final void connectedSocketHearsOnlyItsPeer() throws Exception {
        DatagramSocket peer = peerAt(LOOPBACK);
        var socket = closeLater(UdpSocket.connect(addressOf(peer)));
        peerAt(LOOPBACK).send(new DatagramPacket(noise(3), 3, socket.localAddress()));
        exchange(socket, peer, 8);
        peer.send(new DatagramPacket(noise(0), 0, socket.localAddress()));
        assertEquals(0, socket.receive().await().data().remaining());
        socket.send(bytes("implied")).await();
        assertEquals("implied", text(take(peer)));
    }

    @Test
    final void emptyDatagramFromAConnectedSocketArrivesOrFails() throws Exception {
        DatagramSocket peer = peerAt(LOOPBACK);
        var socket = closeLater(UdpSocket.connect(addressOf(peer)));
        String first = "";
        try {
            socket.send(bytes("")).await();
        } catch (SocketException _) {
            first = "next";
        }
        socket.send(bytes("next")).await();
        assertEquals(first, text(take(peer)));
    }

    @Test
    final void connectedSocketIsToldThatThePortIsClosed() throws Exception {
        DatagramSocket peer = peerAt(LOOPBACK);
        var socket = closeLater(UdpSocket.connect(addressOf(peer)));
        peer.close();
        socket.send(bytes("anyone?")).await();
        assertThrows(PortUnreachableException.class, socket.receive()::await);

        Task<Datagram> receiving = waiting(socket.receive());
        socket.send(bytes("anyone?")).await();
        assertThrows(PortUnreachableException.class, receiving::await);
    }

    @Test
    final void concurrentReceivesEachGetOneDatagramAndDroppedOnesNone() throws Exception {
        var socket = closeLater(UdpSocket.bind(ANY_PORT));
        drop(waiting(socket.receive()));
        List<Task<Datagram>> receives = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            receives.add(waiting(socket.receive()));
        }
        for (int i = 0; i < receives.size(); i++) {
            fork(socket.send(bytes("number " + i), socket.localAddress()));
        }
        Set<String> received = new HashSet<>();
        for (Task<Datagram> receive : receives) {
            received.add(text(receive.await().data()));
        }
        assertEquals(receives.size(), received.size());
    }

    @Test
    final void closingFailsReceivesAndFreesThePort() throws Exception {
        var socket = UdpSocket.bind(ANY_PORT, SocketOptions.defaults().with(SO_BROADCAST, true));
        assertTrue(socket.getOption(SO_BROADCAST));
        assertThrows(BindException.class, () -> UdpSocket.bind(socket.localAddress()));
        var receives = List.of(waiting(socket.receive()), waiting(socket.receive()));
        socket.close();
        closeLater(UdpSocket.bind(socket.localAddress()));
        for (Task<Datagram> receive : receives) {
            assertThrows(ClosedChannelException.class, receive::await);
        }
    }

    private DatagramSocket peerAt(InetAddress host) throws IOException {
        var peer = closeLater(new DatagramSocket(0, host));
        peer.setSoTimeout((int) PATIENCE.toMillis());
        return peer;
    }

    private static InetSocketAddress addressOf(DatagramSocket socket) {
        return new InetSocketAddress(socket.getLocalAddress(), socket.getLocalPort());
    }

    private static ByteBuffer take(DatagramSocket socket) throws IOException {
        var packet = new DatagramPacket(new byte[LARGEST + 1], LARGEST + 1);
        socket.receive(packet);
        return ByteBuffer.wrap(packet.getData(), 0, packet.getLength());
    }
}
