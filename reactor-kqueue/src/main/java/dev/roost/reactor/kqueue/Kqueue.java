package dev.roost.reactor.kqueue;

import static dev.roost.reactor.kqueue.KqueueAbi.EVENT_FFLAGS;
import static dev.roost.reactor.kqueue.KqueueAbi.EVENT_FILTER;
import static dev.roost.reactor.kqueue.KqueueAbi.EVENT_FLAGS;
import static dev.roost.reactor.kqueue.KqueueAbi.EVENT_IDENT;
import static dev.roost.reactor.kqueue.KqueueAbi.EVENT_SIZE;
import static dev.roost.reactor.kqueue.KqueueAbi.EVENT_UDATA;
import static dev.roost.reactor.kqueue.KqueueAbi.EVFILT_READ;
import static dev.roost.reactor.kqueue.KqueueAbi.EVFILT_USER;
import static dev.roost.reactor.kqueue.KqueueAbi.EVFILT_WRITE;
import static dev.roost.reactor.kqueue.KqueueAbi.EV_ADD;
import static dev.roost.reactor.kqueue.KqueueAbi.EV_CLEAR;
import static dev.roost.reactor.kqueue.KqueueAbi.EV_DELETE;
import static dev.roost.reactor.kqueue.KqueueAbi.EV_EOF;
import static dev.roost.reactor.kqueue.KqueueAbi.NOTE_TRIGGER;
import static dev.roost.reactor.kqueue.KqueueAbi.TIMESPEC_NANOS;
import static dev.roost.reactor.kqueue.KqueueAbi.TIMESPEC_SIZE;

import dev.roost.reactor.posix.EventQueue;
import dev.roost.reactor.posix.Native;
import dev.roost.reactor.posix.NativeBlock;
import dev.roost.reactor.posix.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;

/** A kqueue, with a read and a write filter for each socket and a user event to wake it. All are edge-triggered. */
final class Kqueue implements EventQueue {
    private static final int CAPACITY = 1024;
    private static final int WAKE_IDENT = 0;
    private static final long NONE = 0;
    private static final long NANOS_PER_SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long LONGEST_WAIT = TimeUnit.DAYS.toNanos(1); // macOS refuses a huge timeout

    private final KqueueCalls calls;
    private final int[] abi;
    private final NativeBlock events; // owned by the thread in await
    private final NativeBlock timeout; // likewise
    private final int kqueue;

    Kqueue(KqueueCalls calls, ToIntFunction<KqueueAbi> values) throws IOException {
        this.calls = calls;
        abi = Arrays.stream(KqueueAbi.values()).mapToInt(values).toArray();
        events = NativeBlock.allocate(CAPACITY * at(EVENT_SIZE));
        timeout = NativeBlock.allocate(at(TIMESPEC_SIZE));
        kqueue = Native.check(calls.kqueue(), "kqueue");
        try {
            Native.checkWait(change(WAKE_IDENT, at(EV_ADD) | at(EV_CLEAR), 0, NONE, EVFILT_USER), "kevent");
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public void add(int fd, long token) throws IOException {
        try {
            // An interrupted kevent has applied all of its changes.
            Native.checkWait(change(fd, at(EV_ADD) | at(EV_CLEAR), 0, token, EVFILT_READ, EVFILT_WRITE), "kevent");
        } catch (IOException e) {
            remove(fd); // the first filter may be in
            throw e;
        }
    }

    @Override
    public void remove(int fd) {
        change(fd, at(EV_DELETE), 0, NONE, EVFILT_READ, EVFILT_WRITE);
    }

    @Override
    public void signal() {
        change(WAKE_IDENT, 0, at(NOTE_TRIGGER), NONE, EVFILT_USER);
    }

    /** Makes the same change to each filter. With no room for events, {@code kevent} does not wait. */
    private int change(int ident, int flags, int filterFlags, long token, KqueueAbi... filters) {
        try (var scratch = Scratch.borrow()) {
            NativeBlock changes = scratch.struct();
            changes.clear(filters.length * at(EVENT_SIZE));
            for (int i = 0; i < filters.length; i++) {
                int start = i * at(EVENT_SIZE);
                changes.bytes()
                        .putLong(start + at(EVENT_IDENT), ident)
                        .putShort(start + at(EVENT_FILTER), (short) at(filters[i]))
                        .putShort(start + at(EVENT_FLAGS), (short) flags)
                        .putInt(start + at(EVENT_FFLAGS), filterFlags)
                        .putLong(start + at(EVENT_UDATA), token);
            }
            return calls.kevent(kqueue, changes.address(), filters.length, NONE, 0, NONE);
        }
    }

    @Override
    public void await(long timeoutNanos, Sink sink) throws IOException {
        long nanos = Math.clamp(timeoutNanos, 0, LONGEST_WAIT);
        timeout.bytes().putLong(0, nanos / NANOS_PER_SECOND).putLong(at(TIMESPEC_NANOS), nanos % NANOS_PER_SECOND);
        int count = Native.checkWait(
                calls.kevent(kqueue, NONE, 0, events.address(), CAPACITY, timeout.address()), "kevent");
        ByteBuffer bytes = events.bytes();
        for (int i = 0; i < count; i++) {
            int start = i * at(EVENT_SIZE);
            int filter = bytes.getShort(start + at(EVENT_FILTER));
            if (filter != at(EVFILT_USER)) {
                boolean ended = (bytes.getShort(start + at(EVENT_FLAGS)) & at(EV_EOF)) != 0;
                int errno = ended ? bytes.getInt(start + at(EVENT_FFLAGS)) : 0;
                int flags = errno != 0 ? READABLE | WRITABLE : filter == at(EVFILT_READ) ? READABLE : WRITABLE;
                sink.deliver(bytes.getLong(start + at(EVENT_UDATA)), flags, errno);
            }
        }
    }

    @Override
    public boolean shortReadDrains() {
        return false; // nothing promises that an end which came with the data is flagged
    }

    @Override
    public void close() {
        calls.close(kqueue);
    }

    @SuppressWarnings("EnumOrdinal") // the array was made from values()
    private int at(KqueueAbi row) {
        return abi[row.ordinal()];
    }
}
