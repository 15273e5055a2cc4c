package dev.roost.io;

import static dev.roost.executor.Async.async;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.executor.Future;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The reading half of a {@link BufferedStream}. A message gathers in the queue, and leaves it in one step after a
 * checkpoint. That is why a dropped read loses nothing.
 */
final class BufferedInput {
    /** Finds one kind of message at the front of the queue. */
    private interface Parser<T> {
        /** Removes the message, or returns null if the queue holds no whole one. */
        @Nullable
        T take(boolean atEnd) throws IOException;
    }

    private final ByteStream source;
    private final Direction reading = new Direction("read");
    private final ByteQueue queue = new ByteQueue(); // owned by whoever has entered `reading`
    private volatile boolean closed;

    BufferedInput(ByteStream source) {
        this.source = source;
    }

    void close() {
        closed = true;
    }

    Future<Integer> read(ByteBuffer target) {
        return async(() -> {
            try (var _ = reading.enter()) {
                if (queue.isEmpty() && target.hasRemaining()) {
                    if (target.remaining() >= BufferedStream.CAPACITY) {
                        return source.read(target).await();
                    }
                    if (!queue.fillFrom(source).await()) {
                        return -1;
                    }
                }
                new Checkpoint().await();
                requireOpen();
                return queue.moveTo(target);
            }
        });
    }

    Future<@Nullable Void> readable() {
        return async(() -> {
            try (var _ = reading.enter()) {
                (queue.isEmpty() ? source.readable() : new Checkpoint()).await();
            }
        });
    }

    @SuppressWarnings("NullAway") // this parser throws at the end, so the result is never null
    Future<ByteBuffer> exactly(int count) {
        return next(atEnd -> holds(count, atEnd) ? remove(count) : null);
    }

    Future<@Nullable ByteBuffer> frame(int limit) {
        return next(atEnd -> {
            if (queue.isEmpty() || !holds(Integer.BYTES, atEnd)) {
                return null;
            }
            ByteBuffer data = queue.data();
            long length = Integer.toUnsignedLong(data.getInt(data.position()));
            if (length > limit) {
                throw new LimitExceededException("A frame of " + length + " bytes", limit);
            }
            if (!holds(Integer.BYTES + (int) length, atEnd)) {
                return null;
            }
            queue.skip(Integer.BYTES);
            return remove((int) length);
        });
    }

    Future<@Nullable String> line(int limit) {
        return next(new LineParser(limit));
    }

    private <T> Future<@Nullable T> next(Parser<T> parser) {
        return async(() -> {
            try (var _ = reading.enter()) {
                boolean atEnd = false;
                while (true) {
                    new Checkpoint().await();
                    requireOpen();
                    T message = parser.take(atEnd);
                    if (message != null || atEnd) {
                        return message;
                    }
                    atEnd = !queue.fillFrom(source).await();
                }
            }
        });
    }

    private boolean holds(int count, boolean atEnd) throws EOFException {
        if (queue.size() < count && atEnd) {
            throw new EOFException("The stream ended after " + queue.size() + " of " + count + " bytes");
        }
        return queue.size() >= count;
    }

    private ByteBuffer remove(int count) {
        ByteBuffer bytes = ByteBuffer.allocate(count);
        queue.moveTo(bytes);
        return bytes.flip();
    }

    private void requireOpen() throws IOException {
        if (closed) {
            throw StreamErrors.closed();
        }
    }

    private final class LineParser implements Parser<String> {
        private final int limit;
        private int scanned; // so that a line sent a byte at a time is searched only once

        LineParser(int limit) {
            this.limit = limit;
        }

        @Override
        public @Nullable String take(boolean atEnd) throws IOException {
            ByteBuffer data = queue.data();
            byte[] bytes = data.array();
            int start = data.arrayOffset() + data.position();
            int size = data.remaining();
            int end = scanned;
            while (end < size && bytes[start + end] != '\n') {
                end++;
            }
            scanned = end;
            int length = end > 0 && bytes[start + end - 1] == '\r' ? end - 1 : end;
            if (length > limit) {
                throw new LimitExceededException("A line", limit);
            }
            if (end == size && (!atEnd || size == 0)) {
                return null;
            }
            String line = new String(bytes, start, length, UTF_8);
            queue.skip(Math.min(end + 1, size));
            return line;
        }
    }
}
