package dev.roost.reactor.posix;

import jnr.ffi.annotations.IgnoreError;
import jnr.ffi.annotations.Variadic;

/**
 * The C library's socket functions. Pointers are passed as {@code long}, since JNR-FFI has its fast path only for up to
 * six integer arguments.
 */
public interface Libc {
    /** Calls {@code socket(2)}. */
    int socket(int family, int type, int protocol);

    /** Calls {@code socketpair(2)}. */
    int socketpair(int family, int type, int protocol, long descriptors);

    /** Calls {@code bind(2)}. */
    int bind(int fd, long address, int length);

    /** Calls {@code listen(2)}. */
    int listen(int fd, int backlog);

    /** Calls {@code accept(2)}. */
    int accept(int fd, long address, long length);

    /** Calls {@code accept4(2)}, which macOS lacks. */
    int accept4(int fd, long address, long length, int flags);

    /** Calls {@code connect(2)}. */
    int connect(int fd, long address, int length);

    /** Calls {@code recv(2)}. */
    long recv(int fd, long buffer, long size, int flags);

    /** Calls {@code recvfrom(2)}. */
    long recvfrom(int fd, long buffer, long size, int flags, long address, long length);

    /** Calls {@code send(2)}. */
    long send(int fd, long buffer, long size, int flags);

    /** Calls {@code sendto(2)}. */
    long sendto(int fd, long buffer, long size, int flags, long address, int length);

    /** Calls {@code shutdown(2)}. */
    int shutdown(int fd, int how);

    /** Calls {@code getsockname(2)}. */
    int getsockname(int fd, long address, long length);

    /** Calls {@code getpeername(2)}. */
    int getpeername(int fd, long address, long length);

    /** Calls {@code getsockopt(2)}. */
    int getsockopt(int fd, int level, int name, long value, long length);

    /** Calls {@code setsockopt(2)}. */
    int setsockopt(int fd, int level, int name, long value, int length);

    /** Calls {@code fcntl(2)}. Apple silicon passes variadic arguments in another place than fixed ones. */
    @Variadic(fixedCount = 2)
    int fcntl(int fd, int command, int argument);

    /** Calls {@code close(2)}. */
    @IgnoreError
    int close(int fd);

    /** Calls {@code strerror(3)}. */
    @IgnoreError
    String strerror(int errno);
}
