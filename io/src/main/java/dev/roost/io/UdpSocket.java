package dev.roost.io;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Resource;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.RawDatagramSocket;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket. It belongs to the runtime that was current when it was opened. Any number of tasks and threads may send
 * and receive at once. Once it is closed, operations fail with {@link java.nio.channels.ClosedChannelException}.
 */
public final class UdpSocket implements Resource {
    private static final int MAX_DATAGRAM = 65_535;

    private final Readiness.Pair readiness = Readiness.Pair.shared();
    private final RawDatagramSocket raw;
    private final InetSocketAddress address;
    private final @Nullable InetSocketAddress peer;

    private UdpSocket(InetSocketAddress local, @Nullable InetSocketAddress peer, SocketOptions options)
            throws IOException {
        this.peer = peer;
        var values = options.valuesFor(Transport.UDP);
        try {
            raw = Roost.current().reactor().bindDatagram(Transport.resolved(local), peer, values, readiness);
        } catch (IOException e) {
            throw Transport.naming(peer == null || e instanceof BindException ? local : peer, e);
        }
        address = (InetSocketAddress) raw.localAddress();
    }

    /**
     * Opens a socket that exchanges datagrams with anyone. Port 0 picks a free port, and a wildcard address covers both
     * IPv4 and IPv6.
     *
     * @throws java.net.BindException if the address is in use or not this host's
     */
    public static UdpSocket bind(InetSocketAddress local) throws IOException {
        return bind(local, SocketOptions.defaults());
    }

    /** Like {@link #bind(InetSocketAddress)}, with options. */
    public static UdpSocket bind(InetSocketAddress local, SocketOptions options) throws IOException {
        return new UdpSocket(local, null, options);
    }

    /**
     * Opens a socket on a free port that exchanges datagrams with {@code peer} alone. Nothing is sent yet. If a datagram
     * finds the peer's port closed, one later operation fails with {@link PortUnreachableException}.
     */
    public static UdpSocket connect(InetSocketAddress peer) throws IOException {
        return connect(new InetSocketAddress(0), peer, SocketOptions.defaults());
    }

    /** Like {@link #connect(InetSocketAddress)}, from a given address and with options. */
    public static UdpSocket connect(InetSocketAddress local, InetSocketAddress peer, SocketOptions options)
            throws IOException {
        return new UdpSocket(local, destination(peer), options);
    }

    private static InetSocketAddress destination(InetSocketAddress address) throws IOException {
        if (address.getPort() == 0) {
            throw new SocketException("Cannot send to port 0");
        }
        return Transport.destination(address);
    }

    /** Returns a future of the next datagram, which is always whole. If it is dropped, it has taken none. */
    @CheckReturnValue
    public Future<Datagram> receive() {
        return new SocketOperation<>(readiness.input()) {
            @Override
            public void describe(Description description) {
                description.line("receiving a datagram");
            }

            @Override
            Poll<Datagram> call(Context cx) throws IOException {
                var buffer = ByteBuffer.wrap(ArrayPool.borrow(MAX_DATAGRAM), 0, MAX_DATAGRAM);
                try {
                    InetSocketAddress sender = raw.receive(buffer);
                    if (sender == null) {
                        return Poll.pending();
                    }
                    var data = ByteBuffer.allocate(buffer.position()).put(buffer.flip());
                    return Poll.ready(new Datagram(data.flip(), sender));
                } finally {
                    ArrayPool.giveBack(buffer.array());
                }
            }
        };
    }

    /**
     * Returns a future that sends the remaining bytes of {@code data}, perhaps none, as one datagram. Too many for one
     * (over 65,507 on IPv4) fail with {@link SocketException}. If it fails or is dropped, nothing was sent.
     *
     * @throws IllegalArgumentException if the socket is connected to another address
     */
    @CheckReturnValue
    public Future<@Nullable Void> send(ByteBuffer data, InetSocketAddress target) {
        requireNonNull(data, "data");
        if (!requireNonNull(target, "target").equals(peer) && peer != null) {
            throw new IllegalArgumentException("This socket is connected to " + peer + ", so it cannot send to "
                    + target + ". Open one with UdpSocket.bind to send to anyone.");
        }
        return new SocketOperation<@Nullable Void>(readiness.output()) {
            @Override
            public void describe(Description description) {
                description.line("sending a datagram");
            }

            @Override
            Poll<@Nullable Void> call(Context cx) throws IOException {
                return raw.send(data, destination(target)) ? Poll.done() : Poll.pending();
            }
        };
    }

    /**
     * Like {@link #send(ByteBuffer, InetSocketAddress)}, to the peer. On the NIO reactor an empty datagram fails with
     * {@link SocketException}, as the JDK cannot send one from a connected socket.
     *
     * @throws IllegalStateException if the socket is not connected
     */
    @CheckReturnValue
    public Future<@Nullable Void> send(ByteBuffer data) {
        if (peer == null) {
            throw new IllegalStateException(
                    "This socket has no peer. Pass an address to send, or open the socket with UdpSocket.connect.");
        }
        return send(data, peer);
    }

    /** Returns the address that it is bound to, with the real port, also after it is closed. */
    public InetSocketAddress localAddress() {
        return address;
    }

    /** Sets one of the options that {@link SocketOptions} lists for UDP. */
    public <T> void setOption(SocketOption<T> option, T value) throws IOException {
        raw.setOption(Transport.UDP.check(option), SocketOptions.checkValue(option, value));
    }

    /** Returns the value of one of the options that {@link SocketOptions} lists for UDP. */
    public <T> T getOption(SocketOption<T> option) throws IOException {
        return raw.getOption(Transport.UDP.check(option));
    }

    /** Closes the socket and frees its address, without waiting, from any thread. */
    @Override
    public void close() {
        raw.close();
    }

    @Override
    public String toString() {
        return "UdpSocket[" + address + (peer == null ? "" : " to " + peer) + "]";
    }
}
