package dev.roost.reactor.posix;

import static dev.roost.reactor.posix.Native.C;
import static dev.roost.reactor.posix.Native.check;

import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;

/** Makes socket descriptors that never block and that child processes do not inherit. */
final class Descriptors {
    /** Whether the call that makes a descriptor can also set its flags. On macOS that takes further calls. */
    private static final boolean ATOMIC_FLAGS = Abi.SOCK_NONBLOCK.value != AbiValue.ABSENT;

    private static final int FLAGS = ATOMIC_FLAGS ? Abi.SOCK_NONBLOCK.value | Abi.SOCK_CLOEXEC.value : 0;

    private Descriptors() {}

    /** A new descriptor and its address family. */
    record Opened(int fd, Abi family) {}

    /** Opens a socket for {@code address}. As in the JDK, a wildcard gets one for both IPv4 and IPv6 where it can. */
    static Opened open(SocketAddress address, Abi type) throws SocketException {
        if (!(address instanceof InetSocketAddress inet)) {
            return open(Abi.AF_UNIX, type);
        }
        if (!inet.getAddress().isAnyLocalAddress()) {
            return open(inet.getAddress() instanceof Inet4Address ? Abi.AF_INET : Abi.AF_INET6, type);
        }
        if (!Boolean.getBoolean("java.net.preferIPv4Stack")) {
            int fd = C.socket(Abi.AF_INET6.value, type.value | FLAGS, 0);
            if (fd >= 0 || Native.errno() != Abi.EAFNOSUPPORT.value) {
                return new Opened(adopt(check(fd, "socket")), Abi.AF_INET6);
            }
        }
        return open(Abi.AF_INET, type);
    }

    private static Opened open(Abi family, Abi type) throws SocketException {
        return new Opened(adopt(check(C.socket(family.value, type.value | FLAGS, 0), "socket")), family);
    }

    /** Returns an accepted descriptor, with the peer's address in {@code scratch}, or -1 for "would block". */
    static int accept(int listener, Scratch scratch) throws SocketException {
        long address = scratch.struct().address();
        while (true) {
            long length = scratch.lengthPointer(Abi.SOCKADDR_STORAGE_SIZE.value);
            int fd = ATOMIC_FLAGS ? C.accept4(listener, address, length, FLAGS) : C.accept(listener, address, length);
            if (fd >= 0 && scratch.length() > 0) {
                return adopt(fd);
            }
            if (fd >= 0) {
                Native.close(fd); // macOS gives no address for a connection that was reset in the queue
                continue;
            }
            int errno = Native.errno();
            if (errno == Abi.EAGAIN.value) {
                return -1;
            }
            if (errno != Abi.ECONNABORTED.value && errno != Abi.EPROTO.value) {
                throw Native.failure(errno, "accept");
            }
        }
    }

    private static int adopt(int fd) throws SocketException {
        if (!ATOMIC_FLAGS) {
            try {
                configure(fd);
            } catch (SocketException e) {
                Native.close(fd);
                throw e;
            }
        }
        return fd;
    }

    static void configure(int fd) throws SocketException {
        check(C.fcntl(fd, Abi.F_SETFD.value, Abi.FD_CLOEXEC.value), "fcntl");
        check(C.fcntl(fd, Abi.F_SETFL.value, Abi.O_NONBLOCK.value), "fcntl");
    }
}
