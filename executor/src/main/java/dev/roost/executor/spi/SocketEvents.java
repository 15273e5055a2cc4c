package dev.roost.executor.spi;

/**
 * Hears that a socket is worth trying again. An event is a reason to make a call, and never its result. Both methods
 * are quick, and safe from any thread at any time.
 */
public interface SocketEvents {
    /** Signals that reading, receiving or accepting may now proceed or fail. */
    void readable();

    /** Signals that writing, sending or connecting may now proceed or fail. */
    void writable();
}
