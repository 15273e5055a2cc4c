package dev.roost.reactor.posix;

import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Native memory, borrowed for one system call. It comes from a small pool rather than a thread-local, since any of a
 * million virtual threads may make the call.
 */
public final class Scratch implements AutoCloseable {
    /** The room for data, which holds any UDP datagram. */
    static final int DATA_SIZE = 64 * 1024;

    private static final int STRUCT_SIZE = 256;
    private static final int SLOTS = Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8;
    private static final AtomicReferenceArray<Scratch> POOL = new AtomicReferenceArray<>(SLOTS);

    final NativeBlock data;
    private final NativeBlock struct;
    private final NativeBlock length;
    private final AtomicBoolean borrowed = new AtomicBoolean(true);

    private Scratch() {
        var all = NativeBlock.allocate(DATA_SIZE + STRUCT_SIZE + Integer.BYTES);
        data = all.slice(0, DATA_SIZE);
        struct = all.slice(DATA_SIZE, STRUCT_SIZE);
        length = all.slice(DATA_SIZE + STRUCT_SIZE, Integer.BYTES);
    }

    /** Returns memory that is the caller's until it is closed. Its contents are arbitrary. */
    public static Scratch borrow() {
        int home = (int) Thread.currentThread().threadId();
        for (int i = 0; i < SLOTS; i++) {
            int slot = (home + i) & (SLOTS - 1);
            Scratch scratch = POOL.get(slot);
            if (scratch == null) {
                scratch = new Scratch();
                POOL.set(slot, scratch);
                return scratch;
            }
            if (scratch.borrowed.compareAndSet(false, true)) {
                return scratch;
            }
        }
        return new Scratch();
    }

    /** Returns 256 bytes for an address, an option or a few events. */
    public NativeBlock struct() {
        return struct;
    }

    /** Returns a pointer to a {@code socklen_t} that holds {@code room}, for a call to overwrite. */
    long lengthPointer(int room) {
        length.bytes().putInt(0, room);
        return length.address();
    }

    /** Returns the length that the call left behind {@link #lengthPointer}. */
    int length() {
        return length.bytes().getInt(0);
    }

    @Override
    @SuppressWarnings("ReachabilityFenceUsage") // this is the finally block of whoever borrowed it
    public void close() {
        borrowed.setRelease(false);
        Reference.reachabilityFence(this);
    }
}
