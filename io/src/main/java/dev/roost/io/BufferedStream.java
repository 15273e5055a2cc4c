package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.io.LimitExceededException.checkLimit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.EOFException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A stream that reads ahead and gathers small writes, with lines and length-prefixed frames.
 *
 * <p>A line, a frame or a counted run of bytes is read whole or not at all: if the read is dropped or fails, what had
 * arrived stays here for the next one. Text and frames are likewise written whole or not at all.
 *
 * <p>Written bytes are held until {@link #flush()}, {@link #finishOutput()} or {@link #close()}, or until 16 KiB is
 * reached and more is written. So flush before waiting for an answer. With nothing to hold, it has no buffer.
 */
public final class BufferedStream implements ByteStream {
    static final int CAPACITY = 16 * 1024;
    private static final int LINE_LIMIT = 64 * 1024;
    private static final int FRAME_LIMIT = 16 * 1024 * 1024;

    private final ByteStream inner;
    private final BufferedInput input;
    private final BufferedOutput output;

    /** Wraps {@code inner}, which this then owns and closes. */
    public BufferedStream(ByteStream inner) {
        this.inner = requireNonNull(inner, "inner");
        this.input = new BufferedInput(inner);
        this.output = new BufferedOutput(inner);
    }

    /** Like {@link #readLine(int)}, with a limit of 64 KiB. */
    @CheckReturnValue
    public Future<@Nullable String> readLine() {
        return readLine(LINE_LIMIT);
    }

    /**
     * Returns a future of the next line of UTF-8 without its LF or CRLF, or of null at the end of the stream. The last
     * line needs no ending. Malformed bytes become U+FFFD. It fails with {@link LimitExceededException} as soon as the
     * line has more than {@code limit} bytes. If it is dropped or fails, it has taken nothing.
     */
    @CheckReturnValue
    public Future<@Nullable String> readLine(int limit) {
        return input.line(checkLimit(limit));
    }

    /** Like {@link #readFrame(int)}, with a limit of 16 MiB. */
    @CheckReturnValue
    public Future<@Nullable ByteBuffer> readFrame() {
        return readFrame(FRAME_LIMIT);
    }

    /**
     * Returns a future of the next frame's content, or of null if the stream ends between frames. A frame is a 4-byte
     * big-endian length and then that many bytes. Memory is spent as they arrive, whatever the length claims. It fails
     * with {@link LimitExceededException} if the length is over {@code limit}, and with {@link EOFException} if the
     * stream ends within a frame. If it is dropped or fails, it has taken nothing.
     */
    @CheckReturnValue
    public Future<@Nullable ByteBuffer> readFrame(int limit) {
        return input.frame(checkLimit(limit));
    }

    /**
     * Returns a future of the next {@code count} bytes, which fails with {@link EOFException} if the stream ends first.
     * If it is dropped or fails, it has taken nothing.
     */
    @CheckReturnValue
    public Future<ByteBuffer> readExactly(int count) {
        return input.exactly(checkLimit(count));
    }

    /** Returns a future that writes {@code text} as UTF-8. If it is dropped, it has written nothing. */
    @CheckReturnValue
    public Future<@Nullable Void> writeString(String text) {
        return output.writeWhole(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    /**
     * Returns a future that writes {@code content} as a {@linkplain #readFrame(int) frame}. If it is dropped, it has
     * written nothing.
     */
    @CheckReturnValue
    public Future<@Nullable Void> writeFrame(ByteBuffer content) {
        return async(() -> {
            ByteBuffer length = ByteBuffer.allocate(Integer.BYTES).putInt(0, content.remaining());
            output.writeWhole(length, content).await();
        });
    }

    @CheckReturnValue
    @Override
    public Future<Integer> read(ByteBuffer target) {
        return input.read(Buffers.writable(target));
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> readable() {
        return input.readable();
    }

    @CheckReturnValue
    @Override
    public Future<Long> write(ByteBuffer[] sources) {
        return output.write(sources);
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> flush() {
        return output.flush(false);
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> finishOutput() {
        return output.flush(true);
    }

    /** Sends what is held and closes the inner stream. It fails if the peer has not taken those bytes within 5 s. */
    @CheckReturnValue
    @Override
    public Future<@Nullable Void> closing() {
        return async(() -> {
            try {
                if (output.settle().await()) {
                    inner.close();
                }
            } finally {
                closeNow();
            }
        });
    }

    @Override
    public void closeNow() {
        input.close();
        output.close();
        inner.closeNow();
    }
}
