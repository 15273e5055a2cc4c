package dev.roost.executor.spi;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A listening socket. */
public interface RawListener extends RawSocket {
    /**
     * Takes a queued connection, passing over any that were aborted. Several threads may call this at once. A failure,
     * such as running out of descriptors, leaves the listener usable.
     *
     * @param owner the reactor that the new stream will belong to, which has the same provider as this socket's
     * @param events hears the new stream's events
     * @return the stream, or null for "would block"
     */
    @Nullable
    RawStream accept(Reactor owner, SocketEvents events) throws IOException;
}
