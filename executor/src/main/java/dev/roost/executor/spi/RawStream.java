package dev.roost.executor.spi;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;

/**
 * A TCP or Unix domain connection. At most one thread reads and one writes at a time. Buffers may be of any kind, and
 * have bytes or room remaining; a call moves their positions past what it transferred.
 */
public interface RawStream extends RawSocket {
    /** Returns true once the connection is made, or false for "would block", which a writable event follows. */
    boolean finishConnect() throws IOException;

    /** Returns the peer's address, also after the stream is reset or closed. */
    SocketAddress remoteAddress();

    /** Returns the number of bytes read, 0 for "would block", or -1 at the end. A reset need be thrown only once. */
    int read(ByteBuffer target) throws IOException;

    /**
     * Tells whether the last read, which returned bytes, also counts as "would block": a readable event will come when
     * there is more. This saves the caller a read that finds nothing. False is always correct.
     */
    default boolean isDrained() {
        return false;
    }

    /** Returns the number of bytes written, or 0 for "would block". */
    int write(ByteBuffer source) throws IOException;

    /**
     * Like {@link #write(ByteBuffer)}, for the buffers from index {@code first} on. Only that one is sure to have bytes
     * remaining, and the default writes only from it.
     */
    default long write(ByteBuffer[] sources, int first) throws IOException {
        return write(sources[first]);
    }

    /** Tells the peer that no more bytes will come. It does nothing if the connection is already gone. */
    void shutdownOutput() throws IOException;
}
