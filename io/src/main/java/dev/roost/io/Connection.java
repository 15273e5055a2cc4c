package dev.roost.io;

import dev.roost.executor.spi.RawStream;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/**
 * A raw stream that remembers how it broke. The system reports a reset once, to the reader or the writer, and after
 * that the input looks as if it had ended cleanly.
 */
final class Connection {
    /** What {@link #read} gives when the input has ended, and the writer may be about to learn why. */
    static final int UNDECIDED = -2;

    private static final int NO_BYTE = -1;

    final RawStream raw;
    final Readiness input;
    final Readiness output;

    /** The byte that {@link #lookAhead} took. Owned by the reader. */
    private int ahead = NO_BYTE;

    /** Whether an event will come before there is more to read. Owned by the reader. */
    private boolean drained;

    /** Why the input cannot end cleanly. Set by the reader or the writer. */
    private volatile @Nullable IOException broken;

    /** Set by the writer from before its system call until it has recorded what the call found. */
    private volatile boolean writing;

    /** Set for good by any thread, before it shuts the output. */
    private volatile boolean outputShut;

    Connection(RawStream raw, Readiness.Pair readiness) {
        this.raw = raw;
        this.input = readiness.input();
        this.output = readiness.output();
    }

    /** Like {@link RawStream#read}, but it may also give {@link #UNDECIDED}. */
    int read(ByteBuffer target) throws IOException {
        if (ahead == NO_BYTE) {
            return readRaw(target);
        }
        int start = target.position();
        target.put((byte) ahead);
        ahead = NO_BYTE;
        drained = false;
        try {
            if (target.hasRemaining()) {
                readRaw(target);
            }
        } catch (ClosedChannelException e) {
            target.position(start);
            throw e;
        } catch (IOException _) {
            // The byte came before the failure, which the next read reports.
        }
        return target.position() - start;
    }

    /** Learns what a read would find. NIO cannot peek, so this takes one byte, which the next read delivers. */
    int lookAhead() throws IOException {
        if (ahead != NO_BYTE) {
            return 1;
        }
        var one = ByteBuffer.allocate(1);
        int count = readRaw(one);
        if (count > 0) {
            ahead = Byte.toUnsignedInt(one.get(0));
        }
        return count;
    }

    /** Like {@link RawStream#isDrained}. */
    boolean isDrained() {
        return drained;
    }

    private int readRaw(ByteBuffer target) throws IOException {
        int count;
        drained = false;
        try {
            count = raw.read(target);
        } catch (SocketException e) {
            broken = e;
            throw e;
        }
        if (count >= 0) {
            drained = count == 0 || raw.isDrained();
            return count;
        }
        if (writing) {
            return UNDECIDED;
        }
        IOException cause = broken;
        if (cause != null) {
            throw new SocketException(cause.getMessage(), cause);
        }
        return -1;
    }

    /** Like {@link RawStream#write(ByteBuffer)}, but the buffer may be empty. */
    int write(ByteBuffer source) throws IOException {
        beginWrite();
        try {
            return source.hasRemaining() ? raw.write(source) : 0;
        } catch (IOException e) {
            throw writeFailed(e);
        } finally {
            writing = false;
        }
    }

    /** Like {@link RawStream#write(ByteBuffer[], int)}, but {@code first} may be past the last buffer. */
    long write(ByteBuffer[] sources, int first) throws IOException {
        beginWrite();
        try {
            return first < sources.length ? raw.write(sources, first) : 0;
        } catch (IOException e) {
            throw writeFailed(e);
        } finally {
            writing = false;
        }
    }

    private void beginWrite() throws IOException {
        if (outputShut) {
            throw StreamErrors.outputFinished();
        }
        writing = true;
    }

    private IOException writeFailed(IOException failure) {
        if (outputShut) {
            return StreamErrors.outputFinished();
        }
        // A broken pipe follows a clean end, or a reset that was recorded already. Only the message tells it apart, and
        // where that is translated a clean end is taken for a broken one, which is the safe mistake.
        if (failure instanceof SocketException
                && !String.valueOf(failure.getMessage()).startsWith("Broken pipe")) {
            broken = failure;
        }
        return failure;
    }

    void shutdownOutput() throws IOException {
        outputShut = true;
        raw.shutdownOutput();
        output.signal();
    }
}
