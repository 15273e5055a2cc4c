package dev.roost.testkit;

import java.util.stream.LongStream;

/** Which seeds a simulation tries, and how a failure names its seed. */
final class Seeds {
    private static final String SEED = "roost.seed";
    private static final String RUNS = "roost.runs";

    private Seeds() {}

    /** Returns the seeds from 1 to {@code runs}, unless a system property asks for others. */
    static LongStream upTo(int runs) {
        if (System.getProperty(SEED) != null) {
            return LongStream.of(number(SEED));
        }
        long last = System.getProperty(RUNS) != null ? number(RUNS) : runs;
        if (last < 1) {
            throw new IllegalArgumentException("A simulation needs at least one run, not " + last);
        }
        return LongStream.rangeClosed(1, last);
    }

    static AssertionError failure(long seed, Throwable cause) {
        return new AssertionError(
                "Seed " + seed + " failed (replay it with -D" + SEED + "=" + seed + "): " + cause, cause);
    }

    private static long number(String property) {
        try {
            return Long.parseLong(System.getProperty(property));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("The system property " + property + " must be a whole number", e);
        }
    }
}
