package dev.roost.reactor.epoll;

import static dev.roost.reactor.epoll.EpollAbi.EFD_CLOEXEC;
import static dev.roost.reactor.epoll.EpollAbi.EFD_NONBLOCK;
import static dev.roost.reactor.epoll.EpollAbi.EPOLLERR;
import static dev.roost.reactor.epoll.EpollAbi.EPOLLET;
import static dev.roost.reactor.epoll.EpollAbi.EPOLLHUP;
import static dev.roost.reactor.epoll.EpollAbi.EPOLLIN;
import static dev.roost.reactor.epoll.EpollAbi.EPOLLOUT;
import static dev.roost.reactor.epoll.EpollAbi.EPOLLPRI;
import static dev.roost.reactor.epoll.EpollAbi.EPOLLRDHUP;
import static dev.roost.reactor.epoll.EpollAbi.bits;
import static dev.roost.reactor.posix.Native.check;

import dev.roost.reactor.posix.EventQueue;
import dev.roost.reactor.posix.Native;
import dev.roost.reactor.posix.NativeBlock;
import dev.roost.reactor.posix.Platform;
import dev.roost.reactor.posix.Scratch;
import java.io.IOException;

/** An epoll instance. It is woken through an eventfd that is never read: each write to that is a new edge. */
final class EpollQueue implements EventQueue {
    private static final EpollCalls C = Native.bind(EpollCalls.class);
    private static final int CAPACITY = 1024;
    private static final long WAKE_TOKEN = 0;

    private static final int ADD = bits(EpollAbi.EPOLL_CTL_ADD);
    private static final int DELETE = bits(EpollAbi.EPOLL_CTL_DEL);
    private static final int INTEREST = bits(EPOLLIN, EPOLLPRI, EPOLLOUT, EPOLLRDHUP, EPOLLET);
    private static final int IRREGULAR_BITS = bits(EPOLLPRI, EPOLLRDHUP, EPOLLHUP, EPOLLERR);
    private static final int READABLE_BITS = bits(EPOLLIN) | IRREGULAR_BITS;
    private static final int WRITABLE_BITS = bits(EPOLLOUT, EPOLLHUP, EPOLLERR);

    private final int eventSize;
    private final int flagsOffset;
    private final int tokenOffset;
    private final NativeBlock events; // owned by the thread in await
    private final int epoll;
    private final int wake;

    EpollQueue(Platform platform) throws IOException {
        eventSize = EpollAbi.EVENT_SIZE.on(platform);
        flagsOffset = EpollAbi.EVENT_FLAGS.on(platform);
        tokenOffset = EpollAbi.EVENT_DATA.on(platform);
        events = NativeBlock.allocate(CAPACITY * eventSize);
        epoll = check(C.epoll_create1(bits(EpollAbi.EPOLL_CLOEXEC)), "epoll_create1");
        wake = C.eventfd(0, bits(EFD_CLOEXEC, EFD_NONBLOCK));
        try {
            watch(check(wake, "eventfd"), bits(EPOLLIN, EPOLLET), WAKE_TOKEN);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public void add(int fd, long token) throws IOException {
        watch(fd, INTEREST, token);
    }

    private void watch(int fd, int interest, long token) throws IOException {
        try (var scratch = Scratch.borrow()) {
            NativeBlock event = scratch.struct();
            event.bytes().putInt(flagsOffset, interest).putLong(tokenOffset, token);
            check(C.epoll_ctl(epoll, ADD, fd, event.address()), "epoll_ctl");
        }
    }

    @Override
    public void remove(int fd) {
        C.epoll_ctl(epoll, DELETE, fd, 0);
    }

    @Override
    public void await(long timeoutNanos, Sink sink) throws IOException {
        int millis = timeoutNanos == Long.MAX_VALUE
                ? -1
                : Math.clamp(Math.ceilDiv(timeoutNanos, 1_000_000), 0, Integer.MAX_VALUE);
        int count = Native.checkWait(C.epoll_wait(epoll, events.address(), CAPACITY, millis), "epoll_wait");
        for (int i = 0; i < count; i++) {
            long token = events.bytes().getLong(i * eventSize + tokenOffset);
            int bits = events.bytes().getInt(i * eventSize + flagsOffset);
            if (token != WAKE_TOKEN) {
                int flags = ((bits & READABLE_BITS) != 0 ? READABLE : 0)
                        | ((bits & WRITABLE_BITS) != 0 ? WRITABLE : 0)
                        | ((bits & IRREGULAR_BITS) != 0 ? IRREGULAR : 0);
                sink.deliver(token, flags, 0);
            }
        }
    }

    @Override
    public void signal() {
        C.eventfd_write(wake, 1);
    }

    @Override
    public boolean shortReadDrains() {
        return true;
    }

    @Override
    public void close() {
        if (wake >= 0) {
            Native.close(wake);
        }
        Native.close(epoll);
    }
}
