package dev.roost.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;

/**
 * The time of a test. It stands still while anything runs, and jumps to the next timer when the test and every task are
 * awaiting. Take it as a parameter of the test.
 *
 * <p>It waits for blocking work too. Work that has been silent for two real seconds may itself be waiting for a timeout,
 * so from then on timers fire as they would in real time. While a real socket is open, a jump first waits for events for
 * as long as it would skip, up to one real second.
 */
public final class VirtualTime implements InstantSource {
    private static final Instant ORIGIN = Instant.parse("2000-01-01T00:00:00Z");

    private final VirtualClock clock;

    VirtualTime(VirtualClock clock) {
        this.clock = clock;
    }

    /** Returns the time since the test began. */
    public Duration elapsed() {
        return Duration.ofNanos(clock.nanoTime());
    }

    /** Returns the start of the year 2000, UTC, plus {@link #elapsed()}, for code that takes its time from a clock. */
    @Override
    public Instant instant() {
        return ORIGIN.plus(elapsed());
    }

    /**
     * Moves the time forward, firing the timers on the way in order, and returns once all that they set off has run. It
     * blocks like an await, and is cut short like one by an interrupt or by the failure of an enclosing scope.
     *
     * @throws IllegalArgumentException if {@code duration} is negative
     * @throws IllegalStateException if called by a task
     */
    public void advance(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Time only moves forward, so it cannot advance by " + duration);
        }
        clock.lullAfter(TimeUnit.NANOSECONDS.convert(duration)).awaitUnchecked();
    }

    /** Runs all that can run without time passing: {@link #advance} by zero. */
    public void runUntilIdle() {
        advance(Duration.ZERO);
    }
}
