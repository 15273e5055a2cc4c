package dev.roost.benchmarks.tasks;

import java.util.Locale;

/** The work that every peer is timed on. A round returns a checksum, so that a peer cannot skip any of it. */
public enum Workload {
    SPAWN("a scope forks 10,000 trivial children and sums them", "child", 200_000, 999_900_000L),
    REQUEST("64 tasks each repeat: open a scope, fork 3, join, close", "scope", 64_000, 192_000),
    SKYNET("a 10-ary tree of scopes with 1,000,000 leaves", "task", 1_111_111, 499_999_500_000L),
    YIELD("100 tasks yield 10,000 times", "yield", 1_000_000, 1_000_000),
    PINGPONG("two tasks and two channels of capacity 1", "round trip", 100_000, 4_999_950_000L),
    CHANNEL("4 producers and 4 consumers, capacity 128", "message", 1_000_000, 124_999_500_000L),
    MUTEX("100 tasks lock, increment, unlock", "lock", 1_000_000, 1_000_000),
    MUTEX_HELD("the same, held across a yield", "lock", 100_000, 100_000),
    TIMEOUT("a 10 s timeout around one yield", "timeout", 100_000, 100_000),
    CANCEL("cancel 100,000 sleeping children and wait for them", "child", 100_000, 100_000),
    MEMORY("1,000,000 parked children, in bytes", "child", 1_000_000, 1_000_000),

    THREAD_SCOPE("a platform thread repeats: open a scope, fork 3, join, close", "scope", 2_000, 6_000),
    VIRTUAL_SCOPE("64 virtual threads each do the same", "scope", 12_800, 38_400),
    BLOCKING("64 tasks each hand trivial work to a thread that may block", "call", 12_800, 12_800),
    SELECT("one task selects from two channels of capacity 128", "message", 200_000, 9_999_900_000L),
    STREAM("an emitting block, mapped, filtered and summed", "item", 1_000_000, 499_999_000_000L),
    GENERATOR("a synchronous generator read as an iterator", "item", 1_000_000, 499_999_500_000L),
    MDC("`request` with a trace id in the MDC, read by each child", "scope", 64_000, 192_000),
    CHAIN("100 tasks yield at the end of 20 nested awaits", "yield", 100_000, 2_100_000),
    COMPUTE("a scope forks 200 children that each compute for about 0.1 ms", "child", 200, 200),
    LATENESS("99th percentile of how late a 2 ms sleep ends, beside 16 busy tasks", "sleep", 1, 0),

    CANCEL_1M("`cancel` with 1,000,000 children", "child", 1_000_000, 1_000_000),
    SPAWN_100K("`spawn` with 100,000 children in one scope", "child", 1_000_000, 49_999_500_000L),
    SPAWN_1M("`spawn` with 1,000,000 children in one scope", "child", 1_000_000, 499_999_500_000L);

    private final String description;
    private final String unit;
    private final int operations;
    private final long checksum;

    Workload(String description, String unit, int operations, long checksum) {
        this.description = description;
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

    public String description() {
        return description;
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
