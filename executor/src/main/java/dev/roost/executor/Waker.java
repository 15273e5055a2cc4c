package dev.roost.executor;

/** Asks for a future to be polled again. */
@FunctionalInterface
public interface Waker {
    /**
     * Causes a poll that sees everything the caller did before this call. Safe from any thread, any number of times,
     * also after the future has ended. It never polls on the spot.
     */
    void wake();
}
