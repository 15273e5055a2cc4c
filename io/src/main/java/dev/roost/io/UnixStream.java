package dev.roost.io;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;

/** A connection over a Unix domain socket. The client's end has an address with an empty path. */
public final class UnixStream extends SocketStream {
    UnixStream(Connection connection) {
        super(connection);
    }

    /**
     * Returns a future of a connection to the socket at {@code path}, which the awaiter must close. It fails with a
     * {@link java.net.SocketException} if there is no such file, nobody listens there, or the listener's backlog is
     * full. If it is dropped, it leaves no socket open.
     */
    @CheckReturnValue
    public static Future<UnixStream> connect(Path path) {
        return connect(path, SocketOptions.defaults());
    }

    /** Like {@link #connect(Path)}, with options. */
    @CheckReturnValue
    public static Future<UnixStream> connect(Path path, SocketOptions options) {
        return new Connect<>(addressOf(path), options, UnixStream::new);
    }

    static UnixDomainSocketAddress addressOf(Path path) {
        if (path.toString().isEmpty()) {
            throw new IllegalArgumentException("The socket's path is empty. Give the name of a file.");
        }
        return UnixDomainSocketAddress.of(path);
    }

    @Override
    public UnixDomainSocketAddress localAddress() throws IOException {
        return (UnixDomainSocketAddress) connection.raw.localAddress();
    }

    @Override
    public UnixDomainSocketAddress remoteAddress() {
        return (UnixDomainSocketAddress) connection.raw.remoteAddress();
    }
}
