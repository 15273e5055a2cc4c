package dev.roost.sync;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.roost.executor.Async;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import java.time.Duration;

/**
 * A beat at a fixed rate, which does not drift by the time spent between ticks. Beats that were missed do not come in a
 * burst: they are counted into one tick. A ticker serves one task or thread at a time, and holds nothing to close.
 */
public final class Ticker {
    private final Roost runtime = Roost.current();
    private final long period;
    private long lastBeat = runtime.nanoTime();

    private Ticker(long period) {
        this.period = period;
    }

    /**
     * Returns a ticker on the current runtime's clock, whose first beat is one {@code period} from now.
     *
     * @throws IllegalArgumentException unless {@code period} is positive
     */
    public static Ticker every(Duration period) {
        if (!period.isPositive()) {
            throw new IllegalArgumentException("A ticker's period must be positive, not " + period + ".");
        }
        return new Ticker(NANOSECONDS.convert(period));
    }

    /**
     * Returns a future that ends at the next beat, or at once if that has passed. Its value is the number of beats since
     * the previous tick, which is more than 1 if some were missed. Dropped, it uses up no beat.
     */
    @CheckReturnValue
    public Future<Long> tick() {
        return Async.async(() -> {
            Async.sleep(Duration.ofNanos(period - (runtime.nanoTime() - lastBeat)))
                    .await();
            long beats = Math.max(1, (runtime.nanoTime() - lastBeat) / period);
            lastBeat += beats * period;
            return beats;
        });
    }
}
