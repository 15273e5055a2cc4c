package dev.roost.testkit.net;

import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A listening TCP or Unix domain socket. */
final class SimulatedListener extends SimulatedSocket implements RawListener {
    private final int backlog;
    private final Queue<SimulatedStream> queued = new ArrayDeque<>();

    SimulatedListener(Fabric fabric, SocketAddress local, Map<SocketOption<?>, Object> options, int backlog) {
        super(fabric, local, options);
        this.backlog = backlog;
    }

    /** Returns this side's end of a new connection from {@code route}, or null if the backlog is full. */
    @Nullable
    SimulatedStream admit(Route route) {
        if (queued.size() >= backlog) {
            return null;
        }
        var stream = new SimulatedStream(fabric, route.reversed(), options);
        queued.add(stream);
        signal();
        return stream;
    }

    @Override
    public @Nullable RawStream accept(Reactor owner, SocketEvents events) throws IOException {
        synchronized (fabric) {
            checkOpen();
            var reactor = (SimulatedReactor) owner;
            reactor.checkOpen();
            SimulatedStream stream = queued.poll();
            if (stream != null) {
                stream.join(reactor, events);
            }
            return stream;
        }
    }

    @Override
    String describe() {
        return "a listener on " + local;
    }

    @Override
    void leave() {
        fabric.listeners.remove(this);
        queued.forEach(SimulatedStream::abort);
        queued.clear();
    }
}
