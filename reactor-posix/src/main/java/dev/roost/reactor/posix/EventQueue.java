package dev.roost.reactor.posix;

import java.io.IOException;

/**
 * The kernel's edge-triggered queue of events, which is all that differs between the native reactors. One thread at a
 * time is in {@link #await}; any may be in the other methods, and none during or after {@link #close}.
 */
public interface EventQueue extends AutoCloseable {
    /** An event's flag: reading may proceed or fail. */
    int READABLE = 1;

    /** An event's flag: writing may proceed or fail. */
    int WRITABLE = 2;

    /** An event's flag: from now on a short read may leave something behind, such as the end or an error. */
    int IRREGULAR = 4;

    /** Receives events. */
    @FunctionalInterface
    interface Sink {
        /** Takes the event of the descriptor that was added with {@code token}. {@code errno} is its error, or 0. */
        void deliver(long token, int flags, int errno);
    }

    /** Watches a descriptor in both directions. Its present state counts as an edge. The token is positive. */
    void add(int fd, long token) throws IOException;

    /** Stops watching a descriptor that is about to be closed. */
    void remove(int fd);

    /** Waits as {@link dev.roost.executor.spi.Reactor#poll} does, and hands each event to {@code sink}. */
    void await(long timeoutNanos, Sink sink) throws IOException;

    /** Ends the current or else the next {@link #await}. */
    void signal();

    /** Tells whether a short read on TCP leaves nothing without a further event, until one is {@link #IRREGULAR}. */
    boolean shortReadDrains();

    @Override
    void close();
}
