package dev.roost.reactor.posix;

import static dev.roost.reactor.posix.Native.C;

import dev.roost.executor.spi.RawDatagramSocket;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A UDP descriptor. */
final class PosixDatagramSocket extends PosixSocket implements RawDatagramSocket {
    private final boolean connected;

    PosixDatagramSocket(PosixReactor reactor, Descriptors.Opened opened, boolean connected, SocketEvents events) {
        super(reactor, opened, events);
        this.connected = connected;
    }

    @Override
    public boolean send(ByteBuffer source, InetSocketAddress target) throws IOException {
        int size = source.remaining();
        if (size > Scratch.DATA_SIZE) {
            throw new SocketException("Message too long");
        }
        enter();
        try (var scratch = Scratch.borrow()) {
            NativeBlock data = scratch.data;
            NativeBlock struct = scratch.struct();
            data.bytes().put(0, source, source.position(), size);
            long sent = connected // BSD refuses an address on a connected socket
                    ? C.send(fd, data.address(), size, 0)
                    : C.sendto(fd, data.address(), size, 0, struct.address(), ADDRESSES.write(target, family, struct));
            if (sent < 0) {
                throwUnlessWouldBlock("send");
                return false;
            }
            source.position(source.limit());
            return true;
        } finally {
            leave();
        }
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer target) throws IOException {
        enter();
        try (var scratch = Scratch.borrow()) {
            NativeBlock data = scratch.data;
            NativeBlock struct = scratch.struct();
            long length = scratch.lengthPointer(Abi.SOCKADDR_STORAGE_SIZE.value);
            int count = (int) C.recvfrom(fd, data.address(), Scratch.DATA_SIZE, 0, struct.address(), length);
            if (count < 0) {
                throwUnlessWouldBlock("receive");
                return null;
            }
            target.put(data.bytes().slice(0, count));
            return (InetSocketAddress) ADDRESSES.read(struct, scratch.length());
        } finally {
            leave();
        }
    }

    private void throwUnlessWouldBlock(String call) throws SocketException {
        int errno = Native.errno();
        if (errno == Abi.EAGAIN.value) {
            errno = reportedError;
            if (errno == 0) {
                return;
            }
        }
        reportedError = 0;
        throw errno == Abi.ECONNREFUSED.value
                ? new PortUnreachableException(Native.message(errno, call))
                : Native.failure(errno, call);
    }
}
