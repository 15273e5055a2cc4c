package dev.roost.reactor.posix;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The socket ABI. A row has one value for all systems, or those of Linux, macOS and FreeBSD. */
enum Abi implements AbiValue {
    AF_UNIX(1),
    AF_INET(2),
    AF_INET6(10, 30, 28),
    SOCK_STREAM(1),
    SOCK_DGRAM(2),
    SOCK_NONBLOCK(0x800, ABSENT, 0x20000000),
    SOCK_CLOEXEC(0x80000, ABSENT, 0x10000000),
    MSG_NOSIGNAL(0x4000, 0x80000, 0x20000),
    SHUT_WR(1),
    F_SETFD(2),
    F_SETFL(4),
    FD_CLOEXEC(1),
    O_NONBLOCK(0x800, 4, 4),

    SOL_SOCKET(1, 0xffff, 0xffff),
    SO_BROADCAST(6, 0x20, 0x20),
    SO_ERROR(4, 0x1007, 0x1007),
    SO_KEEPALIVE(9, 8, 8),
    SO_LINGER(13, 0x80, 0x80),
    SO_RCVBUF(8, 0x1002, 0x1002),
    SO_REUSEADDR(2, 4, 4),
    SO_REUSEPORT(15, 0x200, 0x200),
    SO_SNDBUF(7, 0x1001, 0x1001),
    IPPROTO_IPV6(41),
    IPV6_V6ONLY(26, 27, 27),
    IPPROTO_TCP(6),
    TCP_NODELAY(1),
    TCP_KEEPIDLE(4, 0x10, 0x100),
    TCP_KEEPINTVL(5, 0x101, 0x200),
    TCP_KEEPCNT(6, 0x102, 0x400),

    EACCES(13),
    EADDRINUSE(98, 48, 48),
    EADDRNOTAVAIL(99, 49, 49),
    EAFNOSUPPORT(97, 47, 47),
    EAGAIN(11, 35, 35),
    ECONNABORTED(103, 53, 53),
    ECONNREFUSED(111, 61, 61),
    ECONNRESET(104, 54, 54),
    EHOSTUNREACH(113, 65, 65),
    EINPROGRESS(115, 36, 36),
    EINTR(4),
    ENOTCONN(107, 57, 57),
    EPROTO(71, 100, 92),
    ETIMEDOUT(110, 60, 60),

    LONG_SIZE("sizeof(long)", 8),
    SOCKLEN_SIZE("sizeof(socklen_t)", 4),
    LINGER_SIZE("sizeof(struct linger)", 8),
    LINGER_SECONDS("offsetof(struct linger, l_linger)", 4),
    SOCKADDR_STORAGE_SIZE("sizeof(struct sockaddr_storage)", 128),
    SA_FAMILY("offsetof(struct sockaddr, sa_family)", 0, 1, 1),
    SA_FAMILY_SIZE("sizeof(sa_family_t)", 2, 1, 1),
    SIN_SIZE("sizeof(struct sockaddr_in)", 16),
    SIN_PORT("offsetof(struct sockaddr_in, sin_port)", 2),
    SIN_ADDR("offsetof(struct sockaddr_in, sin_addr)", 4),
    SIN6_SIZE("sizeof(struct sockaddr_in6)", 28),
    SIN6_PORT("offsetof(struct sockaddr_in6, sin6_port)", 2),
    SIN6_ADDR("offsetof(struct sockaddr_in6, sin6_addr)", 8),
    SIN6_SCOPE_ID("offsetof(struct sockaddr_in6, sin6_scope_id)", 24),
    SUN_SIZE("sizeof(struct sockaddr_un)", 110, 106, 106),
    SUN_PATH("offsetof(struct sockaddr_un, sun_path)", 2);

    /** The value on the running system. */
    final int value;

    private final @Nullable String expression;
    private final int linux;
    private final int macos;
    private final int freebsd;

    Abi(int everywhere) {
        this(null, everywhere, everywhere, everywhere);
    }

    Abi(int linux, int macos, int freebsd) {
        this(null, linux, macos, freebsd);
    }

    Abi(String expression, int everywhere) {
        this(expression, everywhere, everywhere, everywhere);
    }

    Abi(@Nullable String expression, int linux, int macos, int freebsd) {
        this.expression = expression;
        this.linux = linux;
        this.macos = macos;
        this.freebsd = freebsd;
        this.value = Platform.current() == null ? ABSENT : on(platform());
    }

    /** Returns the running system. No socket is made on an unknown one. */
    static Platform platform() {
        return requireNonNull(Platform.current());
    }

    @Override
    public String expression(Platform platform) {
        if (this == TCP_KEEPIDLE && platform == Platform.MACOS) {
            return "TCP_KEEPALIVE";
        }
        return expression == null ? name() : expression;
    }

    @Override
    public int on(Platform platform) {
        return platform.isLinux() ? linux : platform == Platform.MACOS ? macos : freebsd;
    }
}
