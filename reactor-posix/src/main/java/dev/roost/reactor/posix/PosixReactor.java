package dev.roost.reactor.posix;

import static dev.roost.reactor.posix.Native.C;
import static dev.roost.reactor.posix.Native.check;

import dev.roost.executor.spi.RawDatagramSocket;
import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An event queue and the sockets in it, each of which is added once and stays until it is closed. */
final class PosixReactor implements Reactor, EventQueue.Sink {
    private final EventQueue queue;
    private final UseCount queueUsers = new UseCount();
    private final SocketTable sockets = new SocketTable();

    /** Set by whoever signals the queue, and cleared as a poll ends, so that a poll costs at most one signal. */
    private final AtomicBoolean signalled = new AtomicBoolean();

    /** Guarded by this. */
    private boolean closed;

    PosixReactor(EventQueue queue) {
        this.queue = queue;
    }

    @Override
    public RawListener listen(
            SocketAddress local, int backlog, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException {
        var opened = Descriptors.open(local, Abi.SOCK_STREAM);
        var listener = new PosixListener(this, opened, events);
        listener.start(() -> {
            if (opened.family() != Abi.AF_UNIX) {
                NativeOption.REUSE_ADDRESS.set(opened.fd(), true);
            }
            listener.setOptions(options);
            listener.bind(local);
            check(C.listen(opened.fd(), backlog), "listen");
        });
        return listener;
    }

    @Override
    public RawStream connect(SocketAddress remote, Map<SocketOption<?>, Object> options, SocketEvents events)
            throws IOException {
        var stream = new PosixStream(this, Descriptors.open(remote, Abi.SOCK_STREAM), remote, events);
        stream.start(() -> {
            stream.setOptions(options);
            stream.connect(remote); // before it is watched: a socket that is not yet connecting shows as writable
        });
        return stream;
    }

    @Override
    public RawDatagramSocket bindDatagram(
            InetSocketAddress local,
            @Nullable InetSocketAddress peer,
            Map<SocketOption<?>, Object> options,
            SocketEvents events)
            throws IOException {
        var opened = Descriptors.open(local, Abi.SOCK_DGRAM);
        var socket = new PosixDatagramSocket(this, opened, peer != null, events);
        socket.start(() -> {
            if (!Abi.platform().isLinux()) {
                NativeOption.SEND_BUFFER.set(opened.fd(), Scratch.DATA_SIZE); // there it limits a datagram's size
            }
            socket.setOptions(options);
            socket.bind(local);
            if (peer != null) {
                socket.connect(peer);
            }
        });
        return socket;
    }

    boolean shortReadDrains() {
        return queue.shortReadDrains();
    }

    synchronized void register(PosixSocket socket) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        sockets.add(socket);
        try {
            queue.add(socket.fd, socket.token);
        } catch (Throwable e) {
            sockets.remove(socket);
            throw e;
        }
    }

    void unregister(PosixSocket socket) {
        if (queueUsers.enter()) {
            try {
                queue.remove(socket.fd);
            } finally {
                queueUsers.leave();
            }
        }
        synchronized (this) {
            sockets.remove(socket);
        }
    }

    @Override
    public void poll(long timeoutNanos) throws IOException {
        try {
            queue.await(timeoutNanos, this);
        } finally {
            if (signalled.get()) {
                signalled.getAndSet(false); // a swap, to see what was done before a wake-up that came since the test
            }
        }
    }

    @Override
    public void deliver(long token, int flags, int errno) {
        PosixSocket socket = sockets.find(token);
        if (socket != null) {
            socket.deliver(flags, errno);
        }
    }

    @Override
    public void wakeUp() {
        if (!signalled.getAndSet(true) && queueUsers.enter()) {
            try {
                queue.signal();
            } finally {
                queueUsers.leave();
            }
        }
    }

    @Override
    public int socketCount() {
        return sockets.size();
    }

    @Override
    public void close() {
        List<PosixSocket> open;
        synchronized (this) {
            closed = true;
            open = sockets.all();
        }
        for (PosixSocket socket : open) {
            socket.close();
        }
        if (queueUsers.retire()) {
            queue.close();
        }
    }
}
