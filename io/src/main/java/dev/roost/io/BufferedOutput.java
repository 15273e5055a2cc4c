package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.io.BufferedStream.CAPACITY;

import dev.roost.executor.Future;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The writing half of a {@link BufferedStream}. */
final class BufferedOutput {
    private final ByteStream sink;
    private final Direction writing = new Direction("write");
    private final ByteQueue queue = new ByteQueue(); // owned by whoever has entered `writing`
    private boolean finished; // likewise
    private volatile boolean closed;

    BufferedOutput(ByteStream sink) {
        this.sink = sink;
    }

    void close() {
        closed = true;
    }

    /** Holds a short write back, and passes a long one straight on. */
    Future<Long> write(ByteBuffer[] sources) {
        return async(() -> {
            try (var _ = writing.enter()) {
                long length = Buffers.remaining(sources);
                roomFor(length).await();
                requireWritable();
                return length < CAPACITY
                        ? Long.valueOf(queue.add(sources, CAPACITY))
                        : sink.write(sources).await();
            }
        });
    }

    /** Takes all of a message or none of it, however long it is. */
    Future<@Nullable Void> writeWhole(ByteBuffer... parts) {
        return async(() -> {
            try (var _ = writing.enter()) {
                roomFor(Buffers.remaining(parts)).await();
                requireWritable();
                queue.add(parts, Integer.MAX_VALUE);
            }
        });
    }

    Future<@Nullable Void> flush(boolean finish) {
        return async(() -> {
            try (var _ = writing.enter()) {
                new Checkpoint().await();
                queue.drainTo(sink).await();
                finished |= finish;
                (finish ? sink.finishOutput() : sink.flush()).await();
            }
        });
    }

    /** Sends what is held before a close. Gives false if the stream can only be given up. */
    Future<Boolean> settle() {
        return async(() -> {
            if (closed || !writing.tryEnter()) {
                return false;
            }
            try (writing) {
                if (!queue.isEmpty()) {
                    queue.drainTo(sink).timeout(StreamErrors.CLOSE_LIMIT).await();
                }
                return true;
            } catch (TimeoutException e) {
                throw StreamErrors.unsent(e);
            }
        });
    }

    private Future<@Nullable Void> roomFor(long length) {
        return queue.isEmpty() || queue.size() + length <= CAPACITY ? new Checkpoint() : queue.drainTo(sink);
    }

    private void requireWritable() throws IOException {
        if (closed) {
            throw StreamErrors.closed();
        }
        if (finished) {
            throw StreamErrors.outputFinished();
        }
    }
}
