package dev.roost.io;

import java.nio.ByteBuffer;

/** What {@link ByteBuffer} lacks. */
final class Buffers {
    private Buffers() {}

    static long remaining(ByteBuffer[] buffers) {
        long total = 0;
        for (ByteBuffer buffer : buffers) {
            total += buffer.remaining();
        }
        return total;
    }

    /** Moves {@code count} bytes, and advances both buffers. */
    static void transfer(ByteBuffer source, ByteBuffer target, int count) {
        target.put(target.position(), source, source.position(), count).position(target.position() + count);
        source.position(source.position() + count);
    }

    /** Refuses a buffer that cannot be read into, before anything is taken from a stream. */
    static ByteBuffer writable(ByteBuffer target) {
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("Cannot read into a read-only buffer. Pass a writable one.");
        }
        return target;
    }
}
