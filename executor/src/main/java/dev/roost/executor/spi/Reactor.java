package dev.roost.executor.spi;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.channels.ClosedChannelException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Owns a set of sockets, and tells when they are worth trying again. Waiting, waking, cancellation and the checking of
 * arguments are built on this, so a reactor has none of them. The contract:
 *
 * <ol>
 *   <li>Only {@link #poll} waits. A socket call that cannot proceed says "would block" and has no effect.
 *   <li>After "would block", the socket's {@link SocketEvents} hear of it once that call is worth repeating. An error
 *       or a hang-up is such a reason. Extra events are harmless, but a socket that nobody uses must not keep {@link
 *       #poll} from sleeping.
 *   <li>Sockets are opened, used and closed by any thread, also while another polls or closes the reactor.
 *   <li>Closing a socket signals both of its events. From then on its calls throw {@link ClosedChannelException}, as
 *       does opening a socket on a closed reactor.
 *   <li>Other failures are the JDK's {@link java.net.SocketException} and its subclasses. A failure to open a socket
 *       leaves nothing open.
 * </ol>
 *
 * <p>An address is a resolved {@link InetSocketAddress} or a {@link java.net.UnixDomainSocketAddress}. Binding to a
 * wildcard address covers both IPv4 and IPv6. Options are set before binding or connecting; they suit the kind of
 * socket, and have valid values.
 */
public interface Reactor extends AutoCloseable {
    /** Opens a listener that queues up to {@code backlog} connections. It can take a port that was just given up. */
    RawListener listen(SocketAddress local, int backlog, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException;

    /** Opens a stream and starts to connect it. {@link RawStream#finishConnect} tells the outcome. */
    RawStream connect(SocketAddress remote, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException;

    /** Opens a UDP socket, which is connected if there is a {@code peer}. */
    RawDatagramSocket bindDatagram(
            InetSocketAddress local,
            @Nullable InetSocketAddress peer,
            Map<SocketOption<?>, Object> options,
            SocketEvents events)
            throws IOException;

    /**
     * Waits for events and delivers them on the calling thread. At most one thread is in here at a time, though not
     * always the same one. It may return early.
     *
     * @param timeoutNanos the longest wait, which is rounded up: zero for none, {@link Long#MAX_VALUE} for no limit
     */
    void poll(long timeoutNanos) throws IOException;

    /** Ends the current or else the next {@link #poll}. Safe from any thread, also during and after {@link #close}. */
    void wakeUp();

    /** Returns how many sockets are open. This is cheap, and safe from any thread. */
    int socketCount();

    /** Closes every socket and then the reactor. No thread is in {@link #poll} or will enter it. */
    @Override
    void close();
}
