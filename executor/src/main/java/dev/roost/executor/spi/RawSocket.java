package dev.roost.executor.spi;

import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;

/** A non-blocking socket that belongs to a {@link Reactor}, whose contract covers it. */
public interface RawSocket extends AutoCloseable {
    /** Returns the address that the socket is bound to. */
    SocketAddress localAddress() throws IOException;

    /** Sets an option. */
    <T> void setOption(SocketOption<T> option, T value) throws IOException;

    /** Returns an option's value. */
    <T> T getOption(SocketOption<T> option) throws IOException;

    /**
     * Closes the socket and signals both of its events. The address of a listener or a UDP socket is free when this
     * returns. Later calls do nothing.
     */
    @Override
    void close();
}
