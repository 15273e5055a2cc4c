package dev.roost.reactor.epoll;

import dev.roost.reactor.posix.AbiValue;
import dev.roost.reactor.posix.Platform;
import org.jspecify.annotations.Nullable;

/** The ABI of epoll. A row has one value, or those of x86-64, which packs the event's struct, and of Arm. */
enum EpollAbi implements AbiValue {
    EPOLL_CLOEXEC(0x80000),
    EPOLL_CTL_ADD(1),
    EPOLL_CTL_DEL(2),
    EPOLLIN(0x1),
    EPOLLPRI(0x2),
    EPOLLOUT(0x4),
    EPOLLERR(0x8),
    EPOLLHUP(0x10),
    EPOLLRDHUP(0x2000),
    EPOLLET(1 << 31),
    EFD_CLOEXEC(0x80000),
    EFD_NONBLOCK(0x800),
    EVENT_SIZE("sizeof(struct epoll_event)", 12, 16),
    EVENT_FLAGS("offsetof(struct epoll_event, events)", 0, 0),
    EVENT_DATA("offsetof(struct epoll_event, data)", 4, 8);

    private final @Nullable String expression;
    private final int x86;
    private final int arm;

    EpollAbi(int both) {
        this(null, both, both);
    }

    EpollAbi(@Nullable String expression, int x86, int arm) {
        this.expression = expression;
        this.x86 = x86;
        this.arm = arm;
    }

    /** Returns the bits of flags that are the same on both processors. */
    static int bits(EpollAbi... flags) {
        int bits = 0;
        for (EpollAbi flag : flags) {
            bits |= flag.x86;
        }
        return bits;
    }

    @Override
    public String expression(Platform platform) {
        return expression == null ? name() : expression;
    }

    @Override
    public int on(Platform platform) {
        return switch (platform) {
            case LINUX_X86_64 -> x86;
            case LINUX_AARCH64 -> arm;
            case MACOS, FREEBSD -> ABSENT;
        };
    }
}
