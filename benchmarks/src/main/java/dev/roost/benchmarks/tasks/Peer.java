package dev.roost.benchmarks.tasks;

import org.jspecify.annotations.Nullable;

/** One way of doing concurrency on the JVM. */
public interface Peer {
    /** One round of a workload, set up and ready to be timed. */
    @FunctionalInterface
    interface Round {
        /** Does the work, from inside a task, and returns its checksum. */
        long run() throws Exception;
    }

    /** Returns the peer called {@code name}. */
    static Peer named(String name) {
        return switch (name) {
            case "roost" -> new RoostPeer();
            case "jdk" -> new JdkPeer(false);
            case "jdk-abq" -> new JdkPeer(true);
            case "kotlin" -> new KotlinPeer();
            default -> throw new IllegalArgumentException("No JVM peer is called " + name);
        };
    }

    /** Sets up a round, or returns null if the peer has nothing like the workload. */
    @Nullable
    Round prepare(Workload workload) throws Exception;

    /** Keeps a processor busy for {@code steps} of about a nanosecond each, and returns 1. */
    static long compute(int steps) {
        long x = steps;
        for (int i = 0; i < steps; i++) {
            x = x * 6364136223846793005L + i;
        }
        return x == 42 ? 0 : 1;
    }
}
