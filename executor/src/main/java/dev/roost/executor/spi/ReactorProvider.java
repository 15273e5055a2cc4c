package dev.roost.executor.spi;

import java.io.IOException;
import java.util.ServiceLoader;

/**
 * Makes reactors of one kind. Found with {@link ServiceLoader}, or given to the runtime's builder. Creating a provider
 * must be cheap and load no native code, since every provider is created whichever is chosen.
 */
public interface ReactorProvider {
    /** Returns the name that selects this kind of reactor, such as {@code "epoll"}. */
    String name();

    /** Opens a reactor. A runtime opens one for each worker when it first needs a socket. */
    Reactor open() throws IOException;

    /**
     * Returns this provider's rank in the automatic choice, which tries the highest first. NIO has 0, and a native
     * reactor has 100 on the systems that it is for. A negative rank, the default, means "only when named".
     */
    default int priority() {
        return -1;
    }

    /**
     * Proves with real calls that this kind of reactor works here, before it is chosen by name or by rank. Any exception
     * or {@link LinkageError} means that it does not. The default opens a reactor and closes it.
     */
    default void selfTest() throws IOException {
        open().close();
    }
}
