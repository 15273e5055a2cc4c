package dev.roost.io;

import dev.roost.executor.Future;
import dev.roost.executor.Resource;

/**
 * A source of incoming connections.
 *
 * @param <S> the kind of stream that it accepts
 */
public interface Listener<S extends ByteStream> extends Resource {
    /**
     * Returns a future of the next connection, which the awaiter must close. Any number of accepts may be under way at
     * once, and each gets a connection of its own. If it is dropped, it has taken none.
     *
     * <p>It fails with {@link java.nio.channels.ClosedChannelException} once the listener is closed. Any other {@link
     * java.io.IOException}, such as for running out of descriptors, leaves the listener working and the client in its
     * queue: accept again after a pause.
     */
    Future<S> accept();

    /** Stops listening and frees the address, without waiting. Streams that were accepted stay open. */
    @Override
    void close();
}
