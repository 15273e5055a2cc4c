package dev.roost.testkit.net;

import static java.net.StandardSocketOptions.SO_LINGER;
import static java.net.StandardSocketOptions.SO_RCVBUF;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.spi.RawStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of a connection. Its packets arrive in order, and it sends no more than the peer has room for. */
final class SimulatedStream extends SimulatedSocket implements RawStream {
    private static final long REDIAL_NANOS = Duration.ofSeconds(1).toNanos();

    // CONNECTING -> CONNECTED | REFUSED.    CONNECTING | CONNECTED -> RESET.
    private enum State {
        CONNECTING,
        CONNECTED,
        REFUSED,
        RESET
    }

    final Route route;

    private final Queue<ByteBuffer> inbox = new ArrayDeque<>();
    private @Nullable SimulatedStream peer; // from when a listener has admitted the connection
    private State state = State.CONNECTING;
    private int unread;
    private int window; // how many more bytes the peer has room for
    private long lastArrival = Long.MIN_VALUE;
    private boolean inputEnded;
    private boolean outputShut;

    SimulatedStream(Fabric fabric, Route route, Map<SocketOption<?>, Object> options) {
        super(fabric, route.from(), options);
        this.route = route;
    }

    /** Asks for a connection, no sooner than {@code earliest}. */
    void dial(long earliest) {
        fabric.sendReliably(route, earliest, this::knock);
    }

    private void knock() {
        if (isClosed() || state != State.CONNECTING) {
            return;
        }
        List<SimulatedListener> listeners = fabric.listeners.at(route);
        SimulatedStream other =
                listeners.isEmpty() ? null : listeners.getFirst().admit(route);
        if (other == null) {
            if (listeners.isEmpty() || route.to() instanceof UnixDomainSocketAddress) { // only TCP outwaits a backlog
                fabric.sendReliably(route.reversed(), fabric.now(), () -> settle(State.REFUSED));
            } else {
                dial(fabric.now() + REDIAL_NANOS);
            }
            return;
        }
        pairWith(other);
        other.pairWith(this);
        other.settle(State.CONNECTED);
        other.send(client -> client.settle(State.CONNECTED));
    }

    private void pairWith(SimulatedStream other) {
        peer = other;
        window = other.option(SO_RCVBUF);
    }

    private void settle(State outcome) {
        if (state == State.CONNECTING) {
            state = outcome;
            signal();
        }
    }

    @Override
    public boolean finishConnect() throws IOException {
        synchronized (fabric) {
            checkOpen();
            if (state == State.REFUSED) {
                throw new ConnectException("Connection refused");
            }
            if (state == State.RESET) {
                throw new SocketException("Connection reset by peer");
            }
            return state == State.CONNECTED;
        }
    }

    @Override
    public SocketAddress remoteAddress() {
        return route.to();
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        synchronized (fabric) {
            checkOpen();
            if (unread > 0) {
                return take(target, fabric.portion(Math.min(unread, target.remaining())));
            }
            if (state == State.RESET && !inputEnded) {
                throw new SocketException("Connection reset");
            }
            return inputEnded ? -1 : 0;
        }
    }

    private int take(ByteBuffer target, int count) {
        for (int left = count; left > 0; ) {
            ByteBuffer segment = inbox.element();
            int size = Math.min(left, segment.remaining());
            target.put(segment.slice(segment.position(), size));
            if (!segment.position(segment.position() + size).hasRemaining()) {
                inbox.remove();
            }
            left -= size;
        }
        unread -= count;
        send(writer -> writer.window += count);
        return count;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        synchronized (fabric) {
            checkOpen();
            if (outputShut || state == State.RESET) {
                throw new SocketException(outputShut || inputEnded ? "Broken pipe" : "Connection reset by peer");
            }
            if (window == 0) {
                return 0;
            }
            byte[] bytes = new byte[fabric.portion(Math.min(window, source.remaining()))];
            source.get(bytes);
            window -= bytes.length;
            send(reader -> reader.receive(bytes));
            return bytes.length;
        }
    }

    private void receive(byte[] bytes) {
        if (isClosed()) {
            abort();
        } else {
            inbox.add(ByteBuffer.wrap(bytes));
            unread += bytes.length;
        }
    }

    @Override
    public void shutdownOutput() throws IOException {
        synchronized (fabric) {
            checkOpen();
            finishOutput();
        }
    }

    private void finishOutput() {
        if (!outputShut) {
            outputShut = true;
            send(reader -> reader.inputEnded = true);
        }
    }

    /** Resets this end now, and the other when it hears of it. */
    void abort() {
        send(other -> other.state = State.RESET);
        state = State.RESET;
    }

    void resetBothEnds() {
        for (SimulatedStream end : peer == null ? List.of(this) : List.of(this, peer)) {
            end.state = State.RESET;
            end.signal();
        }
    }

    @Override
    String describe() {
        return "a stream from " + route.from() + " to " + route.to();
    }

    @Override
    void leave() {
        if (unread > 0 || option(SO_LINGER) == 0) {
            abort();
        } else {
            finishOutput();
        }
        inbox.clear();
    }

    /** Sends a packet that has {@code effect} on the peer. An end that was reset neither sends nor hears. */
    private void send(Consumer<SimulatedStream> effect) {
        if (peer == null || state == State.RESET) {
            return;
        }
        lastArrival = fabric.sendReliably(route, lastArrival, () -> {
            SimulatedStream other = requireNonNull(peer);
            if (other.state != State.RESET) {
                effect.accept(other);
                other.signal();
            }
        });
    }
}
