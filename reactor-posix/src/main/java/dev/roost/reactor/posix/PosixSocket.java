package dev.roost.reactor.posix;

import static dev.roost.reactor.posix.Native.C;
import static dev.roost.reactor.posix.Native.check;

import dev.roost.executor.spi.RawSocket;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.channels.ClosedChannelException;
import java.util.Map;

/** A descriptor and its registration. Once it is started, every use of {@link #fd} is between enter and leave. */
abstract class PosixSocket implements RawSocket {
    static final SocketAddresses ADDRESSES = new SocketAddresses(Abi.platform());

    final int fd;
    final Abi family;

    /** Set by the {@link SocketTable}, which then publishes the socket. */
    long token;

    /** Set by the polling thread, before it signals the event that was {@link EventQueue#IRREGULAR}. */
    volatile boolean irregular;

    /** An error that came in an event, or 0. Set by the polling thread. A queue may have taken it from the socket. */
    volatile int reportedError;

    private final PosixReactor reactor;
    private final SocketEvents events;
    private final UseCount users = new UseCount();

    PosixSocket(PosixReactor reactor, Descriptors.Opened opened, SocketEvents events) {
        this.reactor = reactor;
        this.fd = opened.fd();
        this.family = opened.family();
        this.events = events;
    }

    interface Setup {
        void run() throws IOException;
    }

    /** Binds or connects the socket, and registers it. A failure closes it. */
    final void start(Setup setup) throws IOException {
        try {
            setup.run();
            reactor.register(this);
        } catch (Throwable e) {
            Native.close(fd);
            throw e;
        }
    }

    final void setOptions(Map<SocketOption<?>, Object> options) throws IOException {
        for (var option : options.entrySet()) {
            NativeOption.of(option.getKey()).set(fd, option.getValue());
        }
    }

    final void bind(SocketAddress local) throws IOException {
        if (family == Abi.AF_INET6) {
            NativeOption.IPV6_ONLY.set(fd, false);
        }
        try (var scratch = Scratch.borrow()) {
            NativeBlock struct = scratch.struct();
            check(C.bind(fd, struct.address(), ADDRESSES.write(local, family, struct)), "bind");
        }
    }

    final void connect(SocketAddress remote) throws IOException {
        try (var scratch = Scratch.borrow()) {
            NativeBlock struct = scratch.struct();
            if (C.connect(fd, struct.address(), ADDRESSES.write(remote, family, struct)) == 0) {
                return;
            }
            int errno = Native.errno();
            if (errno == Abi.EAGAIN.value && family == Abi.AF_UNIX) {
                throw new ConnectException("The listener's backlog is full");
            }
            if (errno != Abi.EINPROGRESS.value && errno != Abi.EINTR.value) {
                throw Native.failure(errno, "connect");
            }
        }
    }

    final void enter() throws ClosedChannelException {
        if (!users.enter()) {
            throw new ClosedChannelException();
        }
    }

    final void leave() {
        users.leave();
    }

    final void deliver(int flags, int errno) {
        if ((flags & EventQueue.IRREGULAR) != 0) {
            irregular = true;
        }
        if (errno != 0) {
            reportedError = errno;
        }
        if ((flags & EventQueue.READABLE) != 0) {
            events.readable();
        }
        if ((flags & EventQueue.WRITABLE) != 0) {
            events.writable();
        }
    }

    @Override
    public final SocketAddress localAddress() throws IOException {
        enter();
        try (var scratch = Scratch.borrow()) {
            long length = scratch.lengthPointer(Abi.SOCKADDR_STORAGE_SIZE.value);
            check(C.getsockname(fd, scratch.struct().address(), length), "getsockname");
            return ADDRESSES.read(scratch.struct(), scratch.length());
        } finally {
            leave();
        }
    }

    @Override
    public final <T> void setOption(SocketOption<T> option, T value) throws IOException {
        enter();
        try {
            NativeOption.of(option).set(fd, value);
        } finally {
            leave();
        }
    }

    @Override
    public final <T> T getOption(SocketOption<T> option) throws IOException {
        enter();
        try {
            int number = NativeOption.of(option).get(fd);
            return option.type().cast(option.type() == Boolean.class ? (Object) (number != 0) : (Object) number);
        } finally {
            leave();
        }
    }

    @Override
    public final void close() {
        if (users.retire()) {
            reactor.unregister(this);
            Native.close(fd);
            events.readable();
            events.writable();
        }
    }
}
