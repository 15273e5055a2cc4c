package dev.roost.testkit.net;

import dev.roost.executor.spi.RawSocket;
import dev.roost.executor.spi.SocketEvents;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.channels.ClosedChannelException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all simulated sockets share: an address, options, and a reactor once somebody has the socket. */
abstract class SimulatedSocket implements RawSocket {
    final Fabric fabric;
    final SocketAddress local;
    final Map<SocketOption<?>, Object> options;

    private @Nullable SimulatedReactor reactor;
    private @Nullable SocketEvents events;
    private boolean closed;

    SimulatedSocket(Fabric fabric, SocketAddress local, Map<SocketOption<?>, Object> options) {
        this.fabric = fabric;
        this.local = local;
        this.options = new HashMap<>(options);
    }

    /** Names the socket in a report of leaks. */
    abstract String describe();

    /** Tells the rest of the network that this socket is gone. */
    abstract void leave();

    final void join(SimulatedReactor owner, SocketEvents listener) {
        reactor = owner;
        events = listener;
        owner.sockets.add(this);
        fabric.sockets.add(this);
    }

    @Override
    public final SocketAddress localAddress() throws ClosedChannelException {
        synchronized (fabric) {
            checkOpen();
            return local;
        }
    }

    @Override
    public final <T> void setOption(SocketOption<T> option, T value) throws ClosedChannelException {
        synchronized (fabric) {
            checkOpen();
            options.put(option, value);
        }
    }

    @Override
    public final <T> T getOption(SocketOption<T> option) throws ClosedChannelException {
        synchronized (fabric) {
            checkOpen();
            return option(option);
        }
    }

    /** Returns an option's value. The defaults are Linux's, but for the size of buffers. */
    final <T> T option(SocketOption<T> option) {
        Object fallback = switch (option.name()) {
            case "SO_RCVBUF", "SO_SNDBUF" -> 65_536;
            case "SO_LINGER" -> -1;
            case "TCP_KEEPIDLE" -> 7_200;
            case "TCP_KEEPINTERVAL" -> 75;
            case "TCP_KEEPCOUNT" -> 9;
            default -> false;
        };
        return option.type().cast(options.getOrDefault(option, fallback));
    }

    @Override
    public final void close() {
        synchronized (fabric) {
            if (closed) {
                return;
            }
            closed = true;
            fabric.sockets.remove(this);
            if (reactor != null) {
                reactor.sockets.remove(this);
            }
            leave();
            signal();
        }
    }

    final boolean isClosed() {
        return closed;
    }

    final void checkOpen() throws ClosedChannelException {
        if (closed) {
            throw new ClosedChannelException();
        }
    }

    /** Signals both events. The contract allows the extra one, so code that cannot bear it should be found out. */
    final void signal() {
        if (events != null) {
            events.readable();
            events.writable();
        }
    }
}
