package dev.roost.io;

import dev.roost.executor.Async;
import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.io.EOFException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Bytes in both directions: a socket, a TLS connection, a child's pipes or one end of an in-memory pair.
 *
 * <p>One read and one write may be under way at once, in different tasks. Leave a buffer alone until its operation has
 * ended. A dropped read has taken nothing, and a buffer's position shows how far a dropped write got.
 *
 * <p>A stream may hold written bytes back. {@link #flush()}, {@link #finishOutput()} and {@link #close()} all send
 * them, so only {@link #closeNow()} can lose any. A socket holds nothing back, and so closing one never waits.
 */
public interface ByteStream extends AsyncCloseable {
    /**
     * Returns a future that reads at least one byte into {@code target} and gives their number, or -1 once the peer has
     * finished its output. It gives 0 only if the buffer has no room. If it is dropped, it has taken nothing.
     */
    @CheckReturnValue
    Future<Integer> read(ByteBuffer target);

    /**
     * Returns a future that ends when a read has bytes, the end or a failure to report, so that an idle connection needs
     * no buffer. It counts as a read, but takes nothing. Rarely, the read that follows has to wait all the same.
     */
    @CheckReturnValue
    Future<@Nullable Void> readable();

    /**
     * Returns a future that writes some bytes from {@code sources} in order, at least one unless all are empty, and
     * gives their number. If it is dropped, the buffers' positions show what was taken.
     */
    @CheckReturnValue
    Future<Long> write(ByteBuffer[] sources);

    /**
     * Returns a future that sends what was held back and then tells the peer that no more will come. Reading goes on.
     * Repeating it does nothing. If it is dropped, the peer may not have been told yet.
     */
    @CheckReturnValue
    Future<@Nullable Void> finishOutput();

    /**
     * Releases the stream at once, from any thread, giving up whatever it held back. Operations under way, and later
     * ones, fail with an {@link java.io.IOException}. Repeating it does nothing.
     */
    void closeNow();

    /**
     * Returns a future that reads until {@code target} is full, and fails with {@link EOFException} if the stream ends
     * first. If it is dropped or fails, the buffer's position shows how far it got, and another call carries on.
     */
    @CheckReturnValue
    default Future<@Nullable Void> readExactly(ByteBuffer target) {
        return Async.async(() -> {
            do {
                if (read(target).await() < 0 && target.hasRemaining()) {
                    throw new EOFException("The stream ended " + target.remaining() + " bytes too soon");
                }
            } while (target.hasRemaining());
        });
    }

    /** Like {@link #write(ByteBuffer[])}, for one buffer. */
    @CheckReturnValue
    default Future<Integer> write(ByteBuffer source) {
        return write(new ByteBuffer[] {source}).map(Long::intValue);
    }

    /** Returns a future that writes all of {@code source}. If it is dropped, the position shows what was taken. */
    @CheckReturnValue
    default Future<@Nullable Void> writeAll(ByteBuffer source) {
        return new WriteAll(this, new ByteBuffer[] {source});
    }

    /** Like {@link #writeAll(ByteBuffer)}, for the bytes of several buffers in order. */
    @CheckReturnValue
    default Future<@Nullable Void> writeAll(ByteBuffer... sources) {
        return new WriteAll(this, sources);
    }

    /** Returns a future that sends whatever was held back. If it is dropped, the rest stays held. */
    @CheckReturnValue
    default Future<@Nullable Void> flush() {
        return Async.<@Nullable Void>ready(null);
    }

    /**
     * Returns the work of {@link #close()}: sending what was held back, within a time limit, and then {@link
     * #closeNow()}, whatever happened. The default suits a stream that holds nothing back.
     */
    @CheckReturnValue
    @Override
    default Future<@Nullable Void> closing() {
        return new Future<@Nullable Void>() {
            @Override
            public Poll<@Nullable Void> poll(Context cx) {
                closeNow();
                return Poll.done();
            }
        };
    }

    /** Calls {@link #closeNow()}. */
    @Override
    default void discard() {
        closeNow();
    }
}
