package dev.roost.io;

import static dev.roost.executor.Async.async;

import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Bytes that wait their turn, in an array that is borrowed while there are any. It has one owner at a time. */
final class ByteQueue {
    private static final ByteBuffer NONE = ByteBuffer.allocate(0);
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 8;
    private static final int TRICKLE = 512;
    private static final int TORRENT = 64 * 1024;

    // Two views of one array. The bytes lie between their positions.
    private ByteBuffer head = NONE;
    private ByteBuffer tail = NONE;
    private boolean streaming; // the last read filled its buffer, so more is probably waiting

    int size() {
        return tail.position() - head.position();
    }

    boolean isEmpty() {
        return size() == 0;
    }

    /** Returns the bytes. Advancing the buffer removes them. It is good until the next other call. */
    ByteBuffer data() {
        return head.limit(tail.position());
    }

    /** Returns room for at least {@code count} bytes. Advancing the buffer adds them. */
    ByteBuffer space(int count) {
        if (tail.remaining() >= count) {
            return tail;
        }
        int needed = Math.addExact(size(), count);
        if (needed <= tail.capacity()) {
            tail.position(data().compact().position());
            head.position(0);
        } else {
            int doubled = (int) Math.min(2L * size(), MAX_CAPACITY);
            ByteBuffer larger = ByteBuffer.wrap(ArrayPool.borrow(Math.max(needed, doubled)));
            ByteBuffer view = larger.duplicate();
            larger.put(data());
            trim();
            head = view;
            tail = larger;
        }
        return tail;
    }

    /** Adds all of {@code source}. */
    void add(ByteBuffer source) {
        if (source.hasRemaining()) {
            space(source.remaining()).put(source);
        }
    }

    /** Adds bytes from {@code sources} while it holds fewer than {@code limit}, and returns their number. */
    int add(ByteBuffer[] sources, int limit) {
        int before = size();
        for (ByteBuffer source : sources) {
            int count = Math.min(source.remaining(), limit - size());
            if (count > 0) {
                Buffers.transfer(source, space(count), count);
            }
        }
        return size() - before;
    }

    /** Removes as many bytes as {@code target} has room for, and returns their number. */
    int moveTo(ByteBuffer target) {
        int count = Math.min(size(), target.remaining());
        Buffers.transfer(data(), target, count);
        trim();
        return count;
    }

    void skip(int count) {
        data().position(head.position() + count);
        trim();
    }

    /** Gives the array back if it holds nothing. */
    @SuppressWarnings("ByteBufferBackingArray") // it wraps the whole array
    void trim() {
        if (isEmpty() && tail.capacity() > 0) {
            ArrayPool.giveBack(tail.array());
            head = NONE;
            tail = NONE;
        }
    }

    /** Reads once, and gives false at the end of the stream. While empty, it waits without an array. */
    Future<Boolean> fillFrom(ByteStream source) {
        if (source instanceof SocketStream socket) {
            return new SocketFill(socket.connection);
        }
        return async(() -> {
            if (isEmpty()) {
                trim();
                source.readable().await();
            }
            try {
                return source.read(spaceToFill()).await() >= 0;
            } finally {
                filled();
            }
        });
    }

    private ByteBuffer spaceToFill() {
        return space(streaming ? TORRENT : TRICKLE);
    }

    private void filled() {
        streaming = !tail.hasRemaining();
        trim();
    }

    /** Writes everything. If that is dropped or fails, the rest stays here. */
    Future<@Nullable Void> drainTo(ByteStream sink) {
        return async(() -> {
            while (!isEmpty()) {
                sink.write(data()).await();
            }
            trim();
        });
    }

    /** Borrows the array for each system call alone, which saves the call that {@link ByteStream#readable} makes. */
    private final class SocketFill extends SocketOperation<Boolean> {
        private final Connection connection;

        SocketFill(Connection connection) {
            super(connection.input);
            this.connection = connection;
        }

        @Override
        Poll<Boolean> call(Context cx) throws IOException {
            try {
                return switch (connection.read(spaceToFill())) {
                    case Connection.UNDECIDED -> retrySoon(cx);
                    case 0 -> Poll.pending();
                    case -1 -> Poll.ready(false);
                    default -> Poll.ready(true);
                };
            } finally {
                filled();
            }
        }

        @Override
        boolean drained() {
            return connection.isDrained();
        }
    }
}
