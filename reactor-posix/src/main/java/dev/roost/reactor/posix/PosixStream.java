package dev.roost.reactor.posix;

import static dev.roost.reactor.posix.Native.C;

import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.net.SocketAddress;
import java.nio.ByteBuffer;

/** A connected descriptor. The kernel uses a plain direct buffer in place; other bytes go through {@link Scratch}. */
final class PosixStream extends PosixSocket implements RawStream {
    private static final int SEND_FLAGS = Abi.MSG_NOSIGNAL.value;
    private static final long NO_ADDRESS = 0;

    /** The kind of scope that a buffer has when only the collector can free its memory. */
    private static final Class<?> COLLECTED_SCOPE =
            MemorySegment.ofBuffer(ByteBuffer.allocateDirect(1)).scope().getClass();

    private final SocketAddress remote;
    private final boolean shortReadDrains;
    private boolean shortRead; // owned by the reader

    PosixStream(PosixReactor reactor, Descriptors.Opened opened, SocketAddress remote, SocketEvents events) {
        super(reactor, opened, events);
        this.remote = remote;
        // A read on a Unix socket also stops short where the peer attached a descriptor.
        this.shortReadDrains = reactor.shortReadDrains() && family != Abi.AF_UNIX;
    }

    @Override
    public boolean finishConnect() throws IOException {
        enter();
        try (var scratch = Scratch.borrow()) {
            int errno = NativeOption.ERROR.get(fd);
            if (errno == 0) {
                long length = scratch.lengthPointer(Abi.SOCKADDR_STORAGE_SIZE.value);
                if (C.getpeername(fd, scratch.struct().address(), length) == 0) {
                    return true;
                }
                errno = Native.errno();
                if (errno == Abi.ENOTCONN.value || reportedError != 0) {
                    errno = reportedError;
                }
            }
            if (errno != 0) {
                throw Native.failure(errno, "connect");
            }
            return false;
        } finally {
            leave();
        }
    }

    @Override
    public SocketAddress remoteAddress() {
        return remote;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        int position = target.position();
        int count;
        long address = addressOf(target);
        if (address != NO_ADDRESS) {
            try {
                count = receive(address, target.remaining());
            } finally {
                Reference.reachabilityFence(target);
            }
        } else {
            target.get(position); // fails now, with nothing taken, if the buffer's arena is out of reach
            try (var scratch = Scratch.borrow()) {
                count = receive(scratch.data.address(), Math.min(target.remaining(), Scratch.DATA_SIZE));
                target.put(position, scratch.data.bytes(), 0, Math.max(count, 0));
            }
        }
        target.position(position + Math.max(count, 0));
        return count;
    }

    private int receive(long address, int room) throws IOException {
        enter();
        try {
            int count = (int) C.recv(fd, address, room, 0);
            if (count != 0) {
                shortRead = count < room;
                return count > 0 ? count : wouldBlock("read");
            }
            if (reportedError == Abi.ECONNRESET.value) {
                throw Native.failure(reportedError, "read");
            }
            return -1;
        } finally {
            leave();
        }
    }

    @Override
    public boolean isDrained() {
        return shortRead && shortReadDrains && !irregular;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        int count;
        long address = addressOf(source);
        if (address != NO_ADDRESS) {
            try {
                count = send(address, source.remaining());
            } finally {
                Reference.reachabilityFence(source);
            }
        } else {
            try (var scratch = Scratch.borrow()) {
                count = send(scratch.data.address(), stage(source, scratch, 0));
            }
        }
        source.position(source.position() + count);
        return count;
    }

    @Override
    public long write(ByteBuffer[] sources, int first) throws IOException {
        if (first == sources.length - 1 || sources[first].remaining() >= Scratch.DATA_SIZE) {
            return write(sources[first]);
        }
        int count;
        try (var scratch = Scratch.borrow()) {
            int staged = 0;
            for (int i = first; i < sources.length && staged < Scratch.DATA_SIZE; i++) {
                staged += stage(sources[i], scratch, staged);
            }
            count = send(scratch.data.address(), staged);
        }
        for (int i = first, left = count; left > 0 && i < sources.length; i++) {
            int taken = Math.min(left, sources[i].remaining());
            sources[i].position(sources[i].position() + taken);
            left -= taken;
        }
        return count;
    }

    /** Copies what fits of {@code source} to {@code offset} in the scratch data, and returns how much that was. */
    private static int stage(ByteBuffer source, Scratch scratch, int offset) {
        int count = Math.min(source.remaining(), Scratch.DATA_SIZE - offset);
        scratch.data.bytes().put(offset, source, source.position(), count);
        return count;
    }

    private int send(long address, int size) throws IOException {
        enter();
        try {
            int count = (int) C.send(fd, address, size, SEND_FLAGS);
            return count >= 0 ? count : wouldBlock("write");
        } finally {
            leave();
        }
    }

    private static int wouldBlock(String call) throws IOException {
        int errno = Native.errno();
        if (errno != Abi.EAGAIN.value) {
            throw Native.failure(errno, call);
        }
        return 0;
    }

    /**
     * Returns the address of the buffer's position, if the kernel may use it. An arena's memory does not qualify, as
     * another thread could free it during the call.
     */
    private static long addressOf(ByteBuffer buffer) {
        if (!buffer.isDirect()) {
            return NO_ADDRESS;
        }
        MemorySegment segment = MemorySegment.ofBuffer(buffer);
        return segment.scope().getClass() == COLLECTED_SCOPE ? segment.address() : NO_ADDRESS;
    }

    @Override
    public void shutdownOutput() throws IOException {
        enter();
        try {
            if (C.shutdown(fd, Abi.SHUT_WR.value) < 0 && Native.errno() != Abi.ENOTCONN.value) {
                throw Native.failure(Native.errno(), "shutdown");
            }
        } finally {
            leave();
        }
    }
}
