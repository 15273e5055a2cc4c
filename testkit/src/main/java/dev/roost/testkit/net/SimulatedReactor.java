package dev.roost.testkit.net;

import dev.roost.executor.spi.RawDatagramSocket;
import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A reactor on a {@link Fabric}. Polling it delivers the packets that are due. */
final class SimulatedReactor implements Reactor {
    final Fabric fabric;
    final Set<SimulatedSocket> sockets = new LinkedHashSet<>();

    private boolean woken;
    private boolean closed;

    SimulatedReactor(Fabric fabric) {
        this.fabric = fabric;
    }

    @Override
    public RawListener listen(
            SocketAddress local, int backlog, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException {
        synchronized (fabric) {
            checkOpen();
            SocketAddress address = local instanceof InetSocketAddress inet
                    ? fabric.listeners.choose(inet, options)
                    : fabric.listeners.claim((UnixDomainSocketAddress) local);
            var listener = new SimulatedListener(fabric, address, options, backlog);
            listener.join(this, events);
            fabric.listeners.add(listener);
            return listener;
        }
    }

    @Override
    public RawStream connect(SocketAddress remote, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException {
        synchronized (fabric) {
            checkOpen();
            SocketAddress local = remote instanceof InetSocketAddress inet
                    ? fabric.listeners.choose(new InetSocketAddress(sourceFor(inet), 0), options)
                    : UnixDomainSocketAddress.of("");
            var stream = new SimulatedStream(fabric, new Route(local, remote), options);
            stream.join(this, events);
            stream.dial(fabric.now());
            return stream;
        }
    }

    @Override
    public RawDatagramSocket bindDatagram(
            InetSocketAddress local,
            @Nullable InetSocketAddress peer,
            Map<SocketOption<?>, Object> options,
            SocketEvents events)
            throws IOException {
        synchronized (fabric) {
            checkOpen();
            InetSocketAddress address = fabric.datagramSockets.choose(local, options);
            var socket =
                    new SimulatedDatagramSocket(fabric, peer == null ? address : source(address, peer), peer, options);
            socket.join(this, events);
            fabric.datagramSockets.add(socket);
            return socket;
        }
    }

    @Override
    public void poll(long timeoutNanos) {
        synchronized (fabric) {
            long start = System.nanoTime();
            long left = timeoutNanos;
            while (!fabric.deliver() && !woken && left > 0) {
                long arrival = fabric.nextArrival();
                try {
                    TimeUnit.NANOSECONDS.timedWait(
                            fabric, arrival == Long.MAX_VALUE ? left : Math.min(left, arrival - fabric.now()));
                } catch (InterruptedException _) {
                    Thread.currentThread().interrupt();
                    break;
                }
                left = timeoutNanos - (System.nanoTime() - start);
            }
            woken = false;
        }
    }

    @Override
    public void wakeUp() {
        synchronized (fabric) {
            woken = true;
            fabric.notifyAll();
        }
    }

    @Override
    public int socketCount() {
        synchronized (fabric) {
            return sockets.size();
        }
    }

    @Override
    public void close() {
        synchronized (fabric) {
            closed = true;
            List.copyOf(sockets).forEach(SimulatedSocket::close);
        }
    }

    void checkOpen() throws ClosedChannelException {
        if (closed) {
            throw new ClosedChannelException();
        }
    }

    /** Returns the sender that {@code target} sees in a packet from a socket that is bound to {@code local}. */
    static InetSocketAddress source(InetSocketAddress local, InetSocketAddress target) {
        return local.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(sourceFor(target), local.getPort())
                : local;
    }

    /** A socket that was not bound to a host is on the loopback one. */
    private static InetAddress sourceFor(InetSocketAddress target) {
        return InetAddress.ofLiteral(target.getAddress() instanceof Inet6Address ? "::1" : "127.0.0.1");
    }
}
