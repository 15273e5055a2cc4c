package dev.roost.reactor.kqueue;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.roost.reactor.epoll.EpollCalls;
import dev.roost.reactor.posix.Native;
import dev.roost.reactor.posix.Platform;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The part of kevent(2) that concerns sockets and user events, built on epoll. It has numbers of its own, taken from
 * sys/event.h, and refuses what the real call would, so a mistake in the reactor's tables or structs shows.
 *
 * <p>Each filter has an epoll instance to itself, so that an edge in one direction never reports the other. It departs
 * from the manual in that {@code data} is 0 and so is the socket's error in {@code fflags}: Linux has no way to read
 * that error without clearing it.
 */
final class KeventStandIn implements KqueueCalls {
    private static final EpollCalls EPOLL = Native.bind(EpollCalls.class);
    private static final int EPOLL_EVENT_SIZE = Platform.current() == Platform.LINUX_X86_64 ? 12 : 16;
    private static final int EPOLL_DATA = EPOLL_EVENT_SIZE - Long.BYTES;
    private static final int CLOEXEC = 0x80000;
    private static final int CTL_ADD = 1;
    private static final int CTL_DEL = 2;
    private static final int IN = 0x1;
    private static final int OUT = 0x4;
    private static final int HUP = 0x10;
    private static final int RDHUP = 0x2000;
    private static final int EDGE = 1 << 31;
    private static final int ENOENT = 2;
    private static final int EBADF = 9;
    private static final int EINVAL = 22;

    private static final int IDENT = 0;
    private static final int FILTER = 8;
    private static final int FLAGS = 10;
    private static final int FFLAGS = 12;
    private static final int DATA = 16;
    private static final int UDATA = 24;
    private static final int EV_ADD = 0x1;
    private static final int EV_DELETE = 0x2;
    private static final int EV_CLEAR = 0x20;
    private static final int EV_EOF = 0x8000;
    private static final int NOTE_TRIGGER = 0x01000000;

    private final int size;
    private final int userFilter;
    private final Map<Integer, List<Filter>> queues = new ConcurrentHashMap<>();

    KeventStandIn(Platform imitated) {
        size = imitated == Platform.MACOS ? 32 : 64;
        userFilter = imitated == Platform.MACOS ? -10 : -11;
    }

    /** What an ident was added with. A user event watches an eventfd. */
    private record Note(int fd, long udata) {}

    private record Filter(int id, int interest, int endBits, int epoll, Map<Long, Note> notes) {
        Filter(int id, int interest, int endBits) {
            this(id, interest, endBits, EPOLL.epoll_create1(CLOEXEC), new ConcurrentHashMap<>());
        }
    }

    @Override
    public int kqueue() {
        int kqueue = EPOLL.epoll_create1(CLOEXEC);
        var filters = List.of(
                new Filter(-1, IN | RDHUP, RDHUP | HUP), new Filter(-2, OUT, HUP), new Filter(userFilter, IN, 0));
        filters.forEach(filter -> watch(kqueue, filter.epoll(), IN, 0));
        queues.put(kqueue, filters);
        return kqueue;
    }

    @Override
    public int close(int kqueue) {
        List<Filter> filters = queues.remove(kqueue);
        filters.getLast().notes().values().forEach(note -> Native.close(note.fd()));
        filters.forEach(filter -> Native.close(filter.epoll()));
        Native.close(kqueue);
        return 0;
    }

    @Override
    public int kevent(int kqueue, long changes, int changeCount, long events, int capacity, long timeout) {
        List<Filter> filters = queues.get(kqueue);
        if (filters == null) {
            return fail(EBADF);
        }
        for (int i = 0; i < changeCount; i++) {
            if (apply(filters, memory(changes + (long) i * size, size)) < 0) {
                return -1;
            }
        }
        if (capacity == 0) {
            return 0;
        }
        int millis = -1;
        if (timeout != 0) {
            long seconds = memory(timeout, 16).get(JAVA_LONG, 0);
            long nanos = memory(timeout, 16).get(JAVA_LONG, 8);
            if (seconds < 0 || seconds > 100_000_000 || nanos < 0 || nanos >= 1_000_000_000) {
                return fail(EINVAL);
            }
            millis = Math.clamp(seconds * 1_000 + Math.ceilDiv(nanos, 1_000_000), 0, Integer.MAX_VALUE);
        }
        return collect(kqueue, filters, memory(events, (long) capacity * size), millis);
    }

    private int apply(List<Filter> filters, MemorySegment change) {
        long ident = change.get(JAVA_LONG, IDENT);
        int id = change.get(JAVA_SHORT, FILTER);
        int flags = change.get(JAVA_SHORT, FLAGS);
        int fflags = change.get(JAVA_INT, FFLAGS);
        Filter filter =
                filters.stream().filter(each -> each.id() == id).findAny().orElse(null);
        boolean extended = change.asSlice(32).elements(JAVA_LONG).anyMatch(ext -> ext.get(JAVA_LONG, 0) != 0);
        if (filter == null || extended || change.get(JAVA_LONG, DATA) != 0) {
            return fail(EINVAL);
        }
        Note note = filter.notes().get(ident);
        if (flags == (EV_ADD | EV_CLEAR) && fflags == 0 && note == null) {
            int fd = id == userFilter ? EPOLL.eventfd(0, CLOEXEC) : Math.toIntExact(ident);
            filter.notes().put(ident, new Note(fd, change.get(JAVA_LONG, UDATA)));
            return watch(filter.epoll(), fd, filter.interest() | EDGE, ident);
        }
        if (note == null) {
            return fail(ENOENT);
        }
        if (flags == EV_DELETE) {
            filter.notes().remove(ident);
            return EPOLL.epoll_ctl(filter.epoll(), CTL_DEL, note.fd(), 0);
        }
        return id == userFilter && flags == 0 && fflags == NOTE_TRIGGER
                ? EPOLL.eventfd_write(note.fd(), 1)
                : fail(EINVAL);
    }

    private int collect(int kqueue, List<Filter> filters, MemorySegment events, int millis) {
        int capacity = (int) (events.byteSize() / size);
        try (var arena = Arena.ofConfined()) {
            MemorySegment found = arena.allocate((long) Math.min(capacity, 32) * EPOLL_EVENT_SIZE, Long.BYTES);
            int ready = EPOLL.epoll_wait(kqueue, found.address(), 1, millis);
            if (ready <= 0) {
                return ready;
            }
            int count = 0;
            for (Filter filter : filters) {
                int room = Math.min(capacity - count, 32);
                int more = room == 0 ? 0 : EPOLL.epoll_wait(filter.epoll(), found.address(), room, 0);
                for (long i = 0; i < more; i++) {
                    long ident = found.get(JAVA_LONG_UNALIGNED, i * EPOLL_EVENT_SIZE + EPOLL_DATA);
                    boolean ended = (found.get(JAVA_INT, i * EPOLL_EVENT_SIZE) & filter.endBits()) != 0;
                    Note note = filter.notes().get(ident);
                    if (note != null) {
                        MemorySegment event =
                                events.asSlice((long) count++ * size, size).fill((byte) 0);
                        event.set(JAVA_LONG, IDENT, ident);
                        event.set(JAVA_SHORT, FILTER, (short) filter.id());
                        event.set(JAVA_SHORT, FLAGS, (short) (EV_CLEAR | (ended ? EV_EOF : 0)));
                        event.set(JAVA_LONG, UDATA, note.udata());
                    }
                }
            }
            return count;
        }
    }

    private static int watch(int epoll, int fd, int interest, long data) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment event = arena.allocate(EPOLL_EVENT_SIZE, Long.BYTES);
            event.set(JAVA_INT, 0, interest);
            event.set(JAVA_LONG_UNALIGNED, EPOLL_DATA, data);
            return EPOLL.epoll_ctl(epoll, CTL_ADD, fd, event.address());
        }
    }

    @SuppressWarnings("restricted")
    private static MemorySegment memory(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    private static int fail(int errno) {
        jnr.ffi.Runtime.getSystemRuntime().setLastError(errno);
        return -1;
    }
}
