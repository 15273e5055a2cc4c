package dev.roost.io;

import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Spare arrays of one size, which streams borrow only while they have bytes to hold. It keeps at most 64; the collector
 * takes the rest, and any that is never given back. They are on the heap because the JDK's ciphers work on arrays.
 */
final class ArrayPool {
    /** Fits one TLS record. */
    static final ArrayPool SMALL = new ArrayPool(17 * 1024);

    /** Fits 64 KiB as TLS records, and the room that the engine demands for one more. */
    static final ArrayPool LARGE = new ArrayPool(84 * 1024);

    private static final int STRIPES = 16;
    private static final int SLOTS = 4;
    private static final int STRIDE = 16; // a cache line of references, so that threads keep out of each other's way

    final int size;
    private final AtomicReferenceArray<byte[]> spares = new AtomicReferenceArray<>(STRIPES * STRIDE);

    private ArrayPool(int size) {
        this.size = size;
    }

    /** Returns an array of at least {@code length} bytes, with any content. */
    static byte[] borrow(int length) {
        if (length > LARGE.size) {
            return new byte[length];
        }
        return (length <= SMALL.size ? SMALL : LARGE).take();
    }

    /** Takes back an array that nothing uses any more. */
    static void giveBack(byte[] array) {
        if (array.length <= LARGE.size) {
            (array.length == SMALL.size ? SMALL : LARGE).keep(array);
        }
    }

    private byte[] take() {
        int first = stripe();
        for (int slot = first; slot < first + SLOTS; slot++) {
            byte[] array = spares.get(slot);
            if (array != null && spares.compareAndSet(slot, array, null)) {
                return array;
            }
        }
        return new byte[size];
    }

    private void keep(byte[] array) {
        int first = stripe();
        for (int slot = first; slot < first + SLOTS; slot++) {
            if (spares.get(slot) == null) {
                spares.setRelease(slot, array); // a race overwrites a spare, which the collector then takes
                return;
            }
        }
    }

    private static int stripe() {
        return (int) (Thread.currentThread().threadId() % STRIPES) * STRIDE;
    }
}
