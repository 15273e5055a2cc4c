package dev.roost.benchmarks.tasks;

import java.util.ArrayList;
import java.util.List;

/** One second of 2 ms sleeps beside busy tasks. The load ends by itself, in case it starves the sleeper. */
final class Lateness {
    static final int SLEEP_MILLIS = 2;

    private final long end = System.nanoTime() + 1_000_000_000;
    private final List<Long> samples = new ArrayList<>();
    private long due = System.nanoTime() + SLEEP_MILLIS * 1_000_000L;

    /** Does a busy task's work between two yields, and tells whether to go on. */
    boolean work() {
        return Peer.compute(50_000) > 0 && System.nanoTime() - end < 0;
    }

    /** Notes that a sleep has ended, and tells whether to begin another. */
    boolean woke() {
        long now = System.nanoTime();
        samples.add(now - due);
        due = now + SLEEP_MILLIS * 1_000_000L;
        return now - end < 0;
    }

    long percentile99() {
        samples.sort(null);
        return samples.get(samples.size() * 99 / 100);
    }
}
