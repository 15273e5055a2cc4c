package dev.roost.io;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.sleep;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** {@link ByteStreams#relay}. Both directions and the watchdog take turns on one task, which owns every field. */
final class Relay {
    private final Duration idleTimeout;
    private long lastMoved;
    private @Nullable IOException writeFailure;

    Relay(Duration idleTimeout) {
        this.idleTimeout = idleTimeout;
    }

    Future<ByteStreams.Relayed> between(ByteStream first, ByteStream second) {
        return async(() -> {
            Roost clock = Roost.current();
            lastMoved = clock.nanoTime();
            var directions = List.of(forward(first, second, clock), forward(second, first, clock));
            List<Long> totals = race(all(directions), watchdog(clock)).await();
            if (writeFailure != null) {
                throw writeFailure;
            }
            return new ByteStreams.Relayed(totals.get(0), totals.get(1));
        });
    }

    private Future<Long> forward(ByteStream source, ByteStream sink, Roost clock) {
        return async(() -> {
            var piece = new ByteQueue();
            long total = 0;
            boolean more = true;
            while (more) {
                more = piece.fillFrom(source).await();
                lastMoved = clock.nanoTime();
                try {
                    while (!piece.isEmpty()) {
                        total += sink.write(piece.data()).await();
                        lastMoved = clock.nanoTime();
                    }
                    (more ? sink.flush() : sink.finishOutput()).await();
                } catch (IOException e) {
                    writeFailure = writeFailure == null ? e : writeFailure;
                    break;
                }
            }
            return total;
        });
    }

    /** Sets one timer for each period of the timeout, however many bytes move. It ends only by failing. */
    private Future<List<Long>> watchdog(Roost clock) {
        return async(() -> {
            for (Duration left = idleTimeout;
                    left.isPositive();
                    left = idleTimeout.minusNanos(clock.nanoTime() - lastMoved)) {
                sleep(left).await();
            }
            var idle = new TimeoutException("No byte moved in either direction for " + idleTimeout);
            throw writeFailure == null ? idle : writeFailure;
        });
    }
}
