package dev.roost.io;

import static dev.roost.executor.Async.async;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** Moves bytes between streams. Neither method closes a stream, or holds a buffer while there is nothing to move. */
public final class ByteStreams {
    private ByteStreams() {}

    /**
     * What a relay moved.
     *
     * @param forward the number of bytes from the first stream to the second
     * @param backward the number from the second to the first
     */
    public record Relayed(long forward, long backward) {}

    /**
     * Returns a future that writes to {@code sink} all that {@code source} has up to its end, flushing as it goes, and
     * gives the number of bytes. If it is dropped, the piece that it was moving may be cut short.
     */
    @CheckReturnValue
    public static Future<Long> copy(ByteStream source, ByteStream sink) {
        requireNonNull(source, "source");
        requireNonNull(sink, "sink");
        return async(() -> {
            var piece = new ByteQueue();
            long total = 0;
            while (piece.fillFrom(source).await()) {
                total += piece.size();
                piece.drainTo(sink).await();
                sink.flush().await();
            }
            return total;
        });
    }

    /**
     * Returns a future that copies both ways until both streams have ended, as a proxy does. The end of one stream
     * finishes the other's output, and the opposite direction goes on.
     *
     * <p>It fails with {@link TimeoutException} once no byte has moved either way for {@code idleTimeout}. A failed read
     * fails it at once. A failed write does so after the opposite direction has ended, since a peer that stopped reading
     * may have sent its reason. If it is dropped, the pieces that it was moving may be cut short.
     */
    @CheckReturnValue
    public static Future<Relayed> relay(ByteStream first, ByteStream second, Duration idleTimeout) {
        if (!idleTimeout.isPositive()) {
            throw new IllegalArgumentException("The idle timeout must be positive, but is " + idleTimeout);
        }
        return new Relay(idleTimeout).between(requireNonNull(first, "first"), requireNonNull(second, "second"));
    }
}
