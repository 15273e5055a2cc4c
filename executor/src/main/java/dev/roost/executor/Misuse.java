package dev.roost.executor;

/** Errors for breaking the rules of futures. */
final class Misuse {
    private Misuse() {}

    static IllegalStateException secondAwait() {
        return new IllegalStateException("This future was already awaited. A future has one owner and runs once: make a"
                + " new one for each await, or fork it and share the Task.");
    }
}
