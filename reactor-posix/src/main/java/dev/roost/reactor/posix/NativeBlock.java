package dev.roost.reactor.posix;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Memory that both Java and C can use. It lives as long as this object is reachable.
 *
 * @param bytes the memory, in the processor's byte order, for use with absolute indexes
 * @param address where C finds it
 */
public record NativeBlock(ByteBuffer bytes, long address) {
    /** Returns a block of {@code size} zeroes. */
    public static NativeBlock allocate(int size) {
        var bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
        return new NativeBlock(bytes, MemorySegment.ofBuffer(bytes).address());
    }

    /** Sets the first {@code size} bytes to zero. */
    public void clear(int size) {
        for (int i = 0; i < size; i++) {
            bytes.put(i, (byte) 0);
        }
    }

    NativeBlock slice(int offset, int size) {
        return new NativeBlock(bytes.slice(offset, size).order(ByteOrder.nativeOrder()), address + offset);
    }
}
