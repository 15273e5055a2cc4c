package dev.roost.io;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.net.InetSocketAddress;

/** A TCP connection, over IPv4 or IPv6. {@code TCP_NODELAY} is on unless it is turned off. */
public final class TcpStream extends SocketStream {
    TcpStream(Connection connection) {
        super(connection);
    }

    /**
     * Returns a future of a connection to {@code address}, which the awaiter must close. An {@linkplain
     * InetSocketAddress#isUnresolved() unresolved} address is treated as in {@link #connect(String, int)}. It fails with
     * {@link java.net.ConnectException} if nobody listens there. If it is dropped, it leaves no socket open. Its only
     * time limit is the system's, of a minute or more, so give it a {@link Future#timeout}.
     */
    @CheckReturnValue
    public static Future<TcpStream> connect(InetSocketAddress address) {
        return connect(address, SocketOptions.defaults());
    }

    /** Like {@link #connect(InetSocketAddress)}, with options. */
    @CheckReturnValue
    public static Future<TcpStream> connect(InetSocketAddress address, SocketOptions options) {
        return address.isUnresolved()
                ? new ConnectByName(address, options)
                : new Connect<>(address, options, TcpStream::new);
    }

    /**
     * Returns a future of a connection to a host name or an IP address. The name is looked up off the workers. Its
     * addresses are tried in turn, alternating between IPv6 and IPv4, and an attempt that takes 250 ms is joined by the
     * next (Happy Eyeballs, RFC 8305). The first to connect wins, and the rest are closed.
     *
     * <p>It fails with {@link java.net.UnknownHostException}, or with the first attempt's failure and the others
     * suppressed on it. If it is dropped, it ends at once and leaves no socket open.
     */
    @CheckReturnValue
    public static Future<TcpStream> connect(String host, int port) {
        return connect(InetSocketAddress.createUnresolved(host, port));
    }

    @Override
    public InetSocketAddress localAddress() throws IOException {
        return (InetSocketAddress) connection.raw.localAddress();
    }

    @Override
    public InetSocketAddress remoteAddress() {
        return (InetSocketAddress) connection.raw.remoteAddress();
    }
}
