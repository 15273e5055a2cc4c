package dev.roost.reactor.nio;

import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.spi.RawSocket;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A channel and its registration. */
abstract class NioSocket<C extends SelectableChannel & NetworkChannel> implements RawSocket {
    private static final int INPUT = OP_READ | OP_ACCEPT;
    private static final int OUTPUT = OP_WRITE | OP_CONNECT;

    final C channel;
    private final NioReactor reactor;
    private final SocketEvents events;
    private final Interest input = new Interest();
    private final Interest output = new Interest();

    /** Set while the socket counts as open. Written under this object's lock. */
    private volatile @Nullable SelectionKey key;

    NioSocket(NioReactor reactor, C channel, SocketEvents events) {
        this.reactor = reactor;
        this.channel = channel;
        this.events = events;
    }

    interface Setup {
        void run() throws IOException;
    }

    /** Configures the channel, binds or connects it, and registers it. A failure closes it. */
    final synchronized void start(Map<SocketOption<?>, Object> options, Setup setup) throws IOException {
        try {
            channel.configureBlocking(false);
            for (var option : options.entrySet()) {
                set(option.getKey(), option.getValue());
            }
            setup.run();
            key = reactor.register(channel, this);
        } catch (UnsupportedAddressTypeException e) {
            throw wrongFamily(e);
        } finally {
            if (key == null) {
                channel.close();
            }
        }
    }

    /** Follows a "would block": asks for an event once {@code operation} is ready. */
    final void await(int operation) {
        SelectionKey current = key;
        try {
            if (current != null && ((operation & INPUT) != 0 ? input : output).await(current, operation)) {
                reactor.restartSelection();
            }
        } catch (CancelledKeyException _) {
            // Closing signals the event.
        }
    }

    /** Stops waiting to connect. A connected channel with that interest would end every selection at once. */
    final void connected() {
        SelectionKey current = key;
        try {
            if (current != null) {
                output.withdraw(current, OP_CONNECT);
            }
        } catch (CancelledKeyException _) {
            // The next call finds it closed.
        }
    }

    final void selected(SelectionKey selected, Batch batch) {
        try {
            int ready = selected.readyOps();
            if ((ready & INPUT) != 0 && input.selected(selected, INPUT)) {
                batch.add(input);
                events.readable();
            }
            if ((ready & OUTPUT) != 0 && output.selected(selected, OUTPUT)) {
                batch.add(output);
                events.writable();
            }
        } catch (CancelledKeyException _) {
            // Closing signals both events.
        }
    }

    @Override
    public final SocketAddress localAddress() throws IOException {
        return requireNonNull(channel.getLocalAddress());
    }

    @Override
    public final <T> void setOption(SocketOption<T> option, T value) throws IOException {
        channel.setOption(option, value);
    }

    private <T> void set(SocketOption<T> option, Object value) throws IOException {
        setOption(option, option.type().cast(value));
    }

    @Override
    public final <T> T getOption(SocketOption<T> option) throws IOException {
        return channel.getOption(option);
    }

    @Override
    public final void close() {
        synchronized (this) {
            if (key == null) {
                return;
            }
            key = null;
        }
        try {
            channel.close();
        } catch (IOException _) {
            // The descriptor is given up whatever the system reports.
        }
        reactor.channelClosed(!(this instanceof NioStream));
        events.readable();
        events.writable();
    }

    /** Gives the type that the contract asks for to a failure that a channel throws as a plain IOException. */
    static IOException typed(IOException failure) {
        return failure instanceof SocketException || failure instanceof ClosedChannelException
                ? failure
                : new SocketException(failure.getMessage(), failure);
    }

    static SocketException wrongFamily(UnsupportedAddressTypeException cause) {
        return new SocketException("An IPv4 socket cannot reach an IPv6 address", cause);
    }
}
