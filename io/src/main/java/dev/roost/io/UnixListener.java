package dev.roost.io;

import static java.util.Objects.requireNonNullElse;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * A listening Unix domain socket. It and the streams that it accepts belong to the runtime that was current when it was
 * bound. The permissions of its folder decide who can connect.
 */
public final class UnixListener implements Listener<UnixStream> {
    private final Acceptor<UnixStream> acceptor;
    private final UnixDomainSocketAddress address;
    private @Nullable Object ownFile; // guarded by this: the identity of the file that binding made, until closing

    private UnixListener(UnixDomainSocketAddress address, SocketOptions options) throws IOException {
        this.address = address;
        this.acceptor = new Acceptor<>(address, options, UnixStream::new);
        this.ownFile = identify(address.getPath());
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
     * Stops listening and deletes the socket's file, unless another has taken its place. Streams that were accepted stay
     * open.
     *
     * @throws UncheckedIOException if the file cannot be deleted. The socket is closed all the same.
     */
    @Override
    public synchronized void close() {
        try {
            // While the socket is open, the system cannot give its file's identity to another.
            if (ownFile != null && ownFile.equals(identify(address.getPath()))) {
                Files.deleteIfExists(address.getPath());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            ownFile = null;
            acceptor.close();
        }
    }

    /** Returns what tells the file at {@code path} from others, or null if none can be seen. Windows has no keys. */
    private static @Nullable Object identify(Path path) {
        try {
            var file = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return requireNonNullElse(file.fileKey(), file.creationTime());
        } catch (IOException _) {
            return null;
        }
    }

    @Override
    public String toString() {
        return "UnixListener[" + address + "]";
    }
}
