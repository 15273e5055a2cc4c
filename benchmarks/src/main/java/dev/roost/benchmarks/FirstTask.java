package dev.roost.benchmarks;

import dev.roost.scope.Scope;

/** Prints the milliseconds from {@code main} to the end of the first task. */
public final class FirstTask {
    private FirstTask() {}

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        try (var scope = Scope.open()) {
            scope.fork(() -> 1).await();
        }
        System.out.println((System.nanoTime() - start) / 1e6);
    }
}
