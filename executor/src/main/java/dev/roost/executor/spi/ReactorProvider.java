package dev.roost.executor.spi;

import java.io.IOException;
import java.util.ServiceLoader;

/** Makes reactors of one kind. Found with {@link ServiceLoader}, or given to the runtime's builder. */
public interface ReactorProvider {
    /** Returns the name that selects this kind of reactor, such as {@code "epoll"}. */
    String name();

    /** Opens a reactor. A runtime opens one for each worker when it first needs a socket. */
    Reactor open() throws IOException;
}
