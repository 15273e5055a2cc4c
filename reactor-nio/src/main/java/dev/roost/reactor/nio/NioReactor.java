package dev.roost.reactor.nio;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.spi.RawDatagramSocket;
import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A selector and its channels. */
final class NioReactor implements Reactor {

    private final Selector selector;
    private final Batch batch = new Batch(); // owned by the polling thread

    @SuppressWarnings("UnnecessaryLambda") // made once, not at each poll
    private final Consumer<SelectionKey> deliver = key -> socketOf(key).selected(key, batch);

    private final AtomicInteger sockets = new AtomicInteger();

    /** Held for each selection. It is fair so that a thread in {@link #releaseDescriptors} gets its turn. */
    private final ReentrantLock selection = new ReentrantLock(true);

    /** The number of threads in {@link #releaseDescriptors}. A poll does not sleep while there are any. */
    private final AtomicInteger releasing = new AtomicInteger();

    /** Written by the polling thread: true from before a selection that may sleep reads the interests, to its end. */
    private volatile boolean sleeping;

    /** Guarded by this. */
    private boolean closed;

    NioReactor(Selector selector) {
        this.selector = selector;
    }

    @Override
    public RawListener listen(
            SocketAddress local, int backlog, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException {
        var channel = open(local, ServerSocketChannel::open, ServerSocketChannel::open);
        var listener = new NioListener(this, channel, events);
        listener.start(options, () -> channel.bind(local, backlog));
        return listener;
    }

    @Override
    public RawStream connect(SocketAddress remote, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException {
        var channel = open(remote, SocketChannel::open, SocketChannel::open);
        var stream = new NioStream(this, channel, remote, events);
        stream.start(options, () -> channel.connect(remote));
        return stream;
    }

    @Override
    public RawDatagramSocket bindDatagram(
            InetSocketAddress local,
            @Nullable InetSocketAddress peer,
            Map<SocketOption<?>, Object> options,
            SocketEvents events)
            throws IOException {
        var channel = open(local, DatagramChannel::open, DatagramChannel::open);
        var socket = new NioDatagramSocket(this, channel, events);
        socket.start(options, () -> {
            channel.bind(local);
            if (peer != null) {
                channel.connect(peer);
            }
        });
        return socket;
    }

    private interface DualStackOpener<C> {
        C open() throws IOException;
    }

    private interface FamilyOpener<C> {
        C open(ProtocolFamily family) throws IOException;
    }

    private static <C> C open(SocketAddress address, DualStackOpener<C> dualStack, FamilyOpener<C> oneFamily)
            throws IOException {
        try {
            if (!(address instanceof InetSocketAddress inet)) {
                return oneFamily.open(StandardProtocolFamily.UNIX);
            }
            if (inet.getAddress().isAnyLocalAddress()) {
                return dualStack.open();
            }
            return oneFamily.open(
                    inet.getAddress() instanceof Inet4Address
                            ? StandardProtocolFamily.INET
                            : StandardProtocolFamily.INET6);
        } catch (UnsupportedOperationException e) {
            throw new SocketException("This system has no sockets for " + address, e);
        }
    }

    synchronized SelectionKey register(SelectableChannel channel, NioSocket<?> socket) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        SelectionKey key = channel.register(selector, 0, socket);
        sockets.incrementAndGet();
        return key;
    }

    /** Makes a selection that is under way start again, since it sees neither new interests nor closed channels. */
    void restartSelection() {
        if (sleeping) {
            selector.wakeup();
        }
    }

    /**
     * Follows the closing of a registered channel, whose descriptor only a selection releases. That can be left to the
     * next poll, unless the caller needs the address back or no socket is left to cause a poll.
     */
    void channelClosed(boolean holdsAddress) {
        if (sockets.decrementAndGet() == 0 || holdsAddress) {
            releaseDescriptors();
            selector.wakeup(); // in case that selection took a wake-up that was meant for a poll
        } else {
            restartSelection();
        }
    }

    private void releaseDescriptors() {
        if (selection.isHeldByCurrentThread()) {
            return; // closed by an event's handler, or with the whole reactor
        }
        releasing.incrementAndGet();
        selector.wakeup();
        selection.lock();
        try {
            if (selector.isOpen()) {
                selector.selectNow(_ -> {}); // readiness is level-triggered, so the next poll finds these again
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            releasing.decrementAndGet();
            selection.unlock();
        }
    }

    @Override
    public void poll(long timeoutNanos) throws IOException {
        selection.lock();
        try {
            if (timeoutNanos <= 0 && batch.isBeingServed()) {
                return;
            }
            batch.clear();
            if (timeoutNanos <= 0 || releasing.get() > 0) {
                selector.selectNow(deliver);
            } else {
                sleeping = true;
                selector.select(deliver, timeoutNanos == Long.MAX_VALUE ? 0 : Math.ceilDiv(timeoutNanos, 1_000_000));
                sleeping = false;
            }
        } finally {
            selection.unlock();
        }
    }

    private static NioSocket<?> socketOf(SelectionKey key) {
        return (NioSocket<?>) requireNonNull(key.attachment());
    }

    @Override
    public void wakeUp() {
        selector.wakeup();
    }

    @Override
    public int socketCount() {
        return sockets.get();
    }

    @Override
    public void close() {
        List<SelectionKey> keys;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            keys = List.copyOf(selector.keys());
        }
        selection.lock();
        try (selector) {
            for (SelectionKey key : keys) {
                socketOf(key).close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            selection.unlock();
        }
    }
}
