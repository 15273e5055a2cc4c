package dev.roost.executor.spi;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A UDP socket. Several threads may use it at once. If it is connected and the peer's port is closed, a later call
 * throws {@link java.net.PortUnreachableException}.
 */
public interface RawDatagramSocket extends RawSocket {
    /**
     * Sends the remaining bytes, perhaps none, as one datagram.
     *
     * @param target where to, which on a connected socket is its peer
     * @return false for "would block"
     */
    boolean send(ByteBuffer source, InetSocketAddress target) throws IOException;

    /**
     * Receives one datagram.
     *
     * @param target has room for any datagram
     * @return the sender, or null for "would block"
     */
    @Nullable
    InetSocketAddress receive(ByteBuffer target) throws IOException;
}
