package dev.roost.io;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A listening Unix domain socket. It and the streams that it accepts belong to the runtime that was current when it was
 * bound. The permissions of its folder decide who can connect.
 */
public final class UnixListener implements Listener<UnixStream> {
    private final Acceptor<UnixStream> acceptor;
    private final UnixDomainSocketAddress address;
    private final AtomicBoolean ownsFile = new AtomicBoolean(true);

    private UnixListener(UnixDomainSocketAddress address, SocketOptions options) throws IOException {
        this.address = address;
        this.acceptor = new Acceptor<>(address, options, UnixStream::new);
    }

    /**
     * Creates the socket's file at {@code path}, which systems limit to about 100 bytes, and starts listening at once.
     *
     * @throws java.net.BindException if the file exists. It is never replaced, since a server may be using it.
     */
    public static UnixListener bind(Path path) throws IOException {
        return bind(path, SocketOptions.defaults());
    }

    /** Like {@link #bind(Path)}, with options for the listener and for each stream that it accepts. */
    public static UnixListener bind(Path path, SocketOptions options) throws IOException {
        return new UnixListener(UnixStream.addressOf(path), options);
    }

    @CheckReturnValue
    @Override
    public Future<UnixStream> accept() {
        return acceptor.accept();
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> whenClosed() {
        return acceptor.closed.whenSet();
    }

    /** Returns the address that it listens on, also after it is closed. */
    public UnixDomainSocketAddress localAddress() {
        return address;
    }

    /**
     * Stops listening and deletes the socket's file. Streams that were accepted stay open.
     *
     * @throws UncheckedIOException if the file cannot be deleted. The socket is closed all the same.
     */
    @Override
    public void close() {
        acceptor.close();
        if (ownsFile.getAndSet(false)) {
            try {
                Files.deleteIfExists(address.getPath());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public String toString() {
        return "UnixListener[" + address + "]";
    }
}
