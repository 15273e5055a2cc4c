package dev.roost.io;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import org.jspecify.annotations.Nullable;

/**
 * A connected socket. It belongs to the runtime that opened it, and any task or thread may use it.
 *
 * <p>Buffers may be heap, direct or slices, and read-only for writing. A second read while one is under way fails with
 * {@link IllegalStateException} and disturbs nothing, and so does a second write. A reset connection gives {@link
 * SocketException} from then on, never a clean end. A closed stream gives {@link ClosedChannelException}.
 */
public abstract sealed class SocketStream implements ByteStream, Resource permits TcpStream, UnixStream {
    final Connection connection;

    SocketStream(Connection connection) {
        this.connection = connection;
    }

    @CheckReturnValue
    @Override
    public final Future<Integer> read(ByteBuffer target) {
        return new SocketReads.Read(connection, Buffers.writable(target));
    }

    @CheckReturnValue
    @Override
    public final Future<@Nullable Void> readable() {
        return new SocketReads.LookAhead(connection);
    }

    @CheckReturnValue
    @Override
    public final Future<Integer> write(ByteBuffer source) {
        return new SocketWrites.Some(connection, requireNonNull(source, "source"));
    }

    @CheckReturnValue
    @Override
    public final Future<Long> write(ByteBuffer[] sources) {
        return new SocketWrites.SomeOfMany(connection, requireNonNull(sources, "sources"));
    }

    @CheckReturnValue
    @Override
    public final Future<@Nullable Void> writeAll(ByteBuffer source) {
        return new SocketWrites.All(connection, requireNonNull(source, "source"));
    }

    @CheckReturnValue
    @Override
    public final Future<@Nullable Void> writeAll(ByteBuffer... sources) {
        return new SocketWrites.AllOfMany(connection, requireNonNull(sources, "sources"));
    }

    @CheckReturnValue
    @Override
    public final Future<@Nullable Void> finishOutput() {
        return new SocketWrites.Finish(connection);
    }

    /**
     * Tells the peer that no more bytes will come, once it has those already written. Reading goes on; a write that is
     * under way fails, as do later ones. Repeating it does nothing.
     */
    public final void shutdownOutput() throws IOException {
        connection.shutdownOutput();
    }

    /** Returns this end's address. */
    public abstract SocketAddress localAddress() throws IOException;

    /** Returns the peer's address, also after the stream is reset or closed. */
    public abstract SocketAddress remoteAddress();

    /** Sets one of the options that {@link SocketOptions} lists for this kind of socket. */
    public final <T> void setOption(SocketOption<T> option, T value) throws IOException {
        connection.raw.setOption(
                Transport.ofStream(remoteAddress()).check(option), SocketOptions.checkValue(option, value));
    }

    /** Returns the value of one of the options that {@link SocketOptions} lists for this kind of socket. */
    public final <T> T getOption(SocketOption<T> option) throws IOException {
        return connection.raw.getOption(Transport.ofStream(remoteAddress()).check(option));
    }

    @Override
    public final void closeNow() {
        connection.raw.close();
    }

    /** Closes the socket without waiting, from any thread. The system goes on sending what was written. */
    @Override
    public final void close() {
        closeNow();
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + "[" + remoteAddress() + "]";
    }
}
