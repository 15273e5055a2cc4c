package dev.roost.io;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A listening TCP socket. It and the streams that it accepts belong to the runtime that was current when it was bound. */
public final class TcpListener implements Listener<TcpStream> {
    private final Acceptor<TcpStream> acceptor;

    private TcpListener(Acceptor<TcpStream> acceptor) {
        this.acceptor = acceptor;
    }

    /**
     * Starts listening at once. Port 0 picks a free port, and a wildcard address covers both IPv4 and IPv6.
     *
     * @throws java.net.BindException if the address is in use or not this host's
     */
    public static TcpListener bind(InetSocketAddress address) throws IOException {
        return bind(address, SocketOptions.defaults());
    }

    /** Like {@link #bind(InetSocketAddress)}, with options for the listener and for each stream that it accepts. */
    public static TcpListener bind(InetSocketAddress address, SocketOptions options) throws IOException {
        return new TcpListener(new Acceptor<>(Transport.resolved(address), options, TcpStream::new));
    }

    @CheckReturnValue
    @Override
    public Future<TcpStream> accept() {
        return acceptor.accept();
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> whenClosed() {
        return acceptor.closed.whenSet();
    }

    /** Returns the address that it listens on, with the real port, also after it is closed. */
    public InetSocketAddress localAddress() {
        return (InetSocketAddress) acceptor.address;
    }

    @Override
    public void close() {
        acceptor.close();
    }

    @Override
    public String toString() {
        return "TcpListener[" + acceptor.address + "]";
    }
}
