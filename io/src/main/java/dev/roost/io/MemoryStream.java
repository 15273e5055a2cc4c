package dev.roost.io;

import static dev.roost.executor.Async.async;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection in memory, which behaves like a socket and also works on virtual time. Closing an end never
 * waits: the other reads what was written and then the end, and its writes fail.
 */
public final class MemoryStream implements ByteStream, Resource {
    private final MemoryPipe incoming;
    private final MemoryPipe outgoing;

    private MemoryStream(MemoryPipe incoming, MemoryPipe outgoing) {
        this.incoming = incoming;
        this.outgoing = outgoing;
    }

    /**
     * Two ends, each of which reads what the other writes.
     *
     * @param left one end
     * @param right the other
     */
    public record Ends(MemoryStream left, MemoryStream right) {}

    /** Like {@link #pair(int)}, with a capacity of 64 KiB. */
    public static Ends pair() {
        return pair(64 * 1024);
    }

    /** Returns a new connection, on which a write waits while {@code capacity} bytes are unread in its direction. */
    public static Ends pair(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("The capacity must be at least 1 byte, but is " + capacity);
        }
        var leftward = new MemoryPipe(capacity);
        var rightward = new MemoryPipe(capacity);
        return new Ends(new MemoryStream(leftward, rightward), new MemoryStream(rightward, leftward));
    }

    @CheckReturnValue
    @Override
    public Future<Integer> read(ByteBuffer target) {
        return incoming.read(Buffers.writable(target));
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> readable() {
        return incoming.readable();
    }

    @CheckReturnValue
    @Override
    public Future<Long> write(ByteBuffer[] sources) {
        return outgoing.write(sources);
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> finishOutput() {
        return async(() -> {
            new Checkpoint().await();
            outgoing.finish();
        });
    }

    @Override
    public void closeNow() {
        incoming.closeReader();
        outgoing.closeWriter();
    }

    @Override
    public void close() {
        closeNow();
    }
}
