package dev.roost.executor.spi;

import java.io.IOException;

/** Owns a set of sockets, and tells when they are worth trying again. */
public interface Reactor extends AutoCloseable {
    /**
     * Waits for events and delivers them on the calling thread. At most one thread is in here at a time, though not
     * always the same one. It may return early.
     *
     * @param timeoutNanos the longest wait, which is rounded up: zero for none, {@link Long#MAX_VALUE} for no limit
     */
    void poll(long timeoutNanos) throws IOException;

    /** Ends the current or else the next {@link #poll}. Safe from any thread, also during and after {@link #close}. */
    void wakeUp();

    /** Returns how many sockets are open. This is cheap, and safe from any thread. */
    int socketCount();

    /** Closes every socket and then the reactor. No thread is in {@link #poll} or will enter it. */
    @Override
    void close();
}
