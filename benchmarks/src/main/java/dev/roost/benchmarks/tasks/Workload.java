package dev.roost.benchmarks.tasks;

import java.util.Locale;

/**
 * The work that every peer is timed on, as docs/performance.md describes it. A round returns a checksum, so that a peer
 * cannot skip any of it.
 */
public enum Workload {
    SPAWN("child", 200_000, 999_900_000L),
    REQUEST("scope", 64_000, 192_000),
    SKYNET("task", 1_111_111, 499_999_500_000L),
    YIELD("yield", 1_000_000, 1_000_000),
    PINGPONG("round trip", 100_000, 4_999_950_000L),
    CHANNEL("message", 1_000_000, 124_999_500_000L),
    MUTEX("lock", 1_000_000, 1_000_000),
    MUTEX_HELD("lock", 100_000, 100_000),
    TIMEOUT("timeout", 100_000, 100_000),
    CANCEL("child", 100_000, 100_000),
    MEMORY("child", 1_000_000, 1_000_000),

    THREAD_SCOPE("scope", 2_000, 6_000),
    VIRTUAL_SCOPE("scope", 12_800, 38_400),
    BLOCKING("call", 12_800, 12_800),
    SELECT("message", 200_000, 9_999_900_000L),
    STREAM("item", 1_000_000, 499_999_000_000L),
    GENERATOR("item", 1_000_000, 499_999_500_000L),
    MDC("scope", 64_000, 192_000),
    CHAIN("yield", 100_000, 2_100_000),
    COMPUTE("child", 200, 200),
    LATENESS("sleep", 1, 0),

    CANCEL_1M("child", 1_000_000, 1_000_000),
    SPAWN_100K("child", 1_000_000, 49_999_500_000L),
    SPAWN_1M("child", 1_000_000, 499_999_500_000L);

    private final String unit;
    private final int operations;
    private final long checksum;

    Workload(String unit, int operations, long checksum) {
        this.unit = unit;
        this.operations = operations;
        this.checksum = checksum;
    }

    /** Returns the workload with this {@link #label()}. */
    public static Workload labelled(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** Returns its name in tables and on command lines. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns what one operation is. */
    public String unit() {
        return unit;
    }

    /** Returns the number of operations in a round. */
    public int operations() {
        return operations;
    }

    void check(long result) {
        if (result != checksum) {
            throw new AssertionError(label() + " gave " + result + ", not " + checksum);
        }
    }
}
