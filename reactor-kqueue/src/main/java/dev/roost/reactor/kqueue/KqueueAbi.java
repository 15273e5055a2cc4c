package dev.roost.reactor.kqueue;

import dev.roost.reactor.posix.AbiValue;
import dev.roost.reactor.posix.Platform;
import org.jspecify.annotations.Nullable;

/** The ABI of kqueue. A row has one value, or those of macOS and FreeBSD. */
enum KqueueAbi implements AbiValue {
    EVFILT_READ(-1),
    EVFILT_WRITE(-2),
    EVFILT_USER(null, -10, -11),
    EV_ADD(0x1),
    EV_DELETE(0x2),
    EV_CLEAR(0x20),
    EV_EOF(0x8000),
    NOTE_TRIGGER(0x01000000),
    EVENT_SIZE("sizeof(struct kevent)", 32, 64),
    EVENT_IDENT("offsetof(struct kevent, ident)", 0, 0),
    EVENT_FILTER("offsetof(struct kevent, filter)", 8, 8),
    EVENT_FLAGS("offsetof(struct kevent, flags)", 10, 10),
    EVENT_FFLAGS("offsetof(struct kevent, fflags)", 12, 12),
    EVENT_UDATA("offsetof(struct kevent, udata)", 24, 24),
    TIMESPEC_SIZE("sizeof(struct timespec)", 16, 16),
    TIMESPEC_NANOS("offsetof(struct timespec, tv_nsec)", 8, 8);

    private final @Nullable String expression;
    private final int macos;
    private final int freebsd;

    KqueueAbi(int both) {
        this(null, both, both);
    }

    KqueueAbi(@Nullable String expression, int macos, int freebsd) {
        this.expression = expression;
        this.macos = macos;
        this.freebsd = freebsd;
    }

    @Override
    public String expression(Platform platform) {
        return expression == null ? name() : expression;
    }

    @Override
    public int on(Platform platform) {
        return platform.isLinux() ? ABSENT : platform == Platform.MACOS ? macos : freebsd;
    }
}
