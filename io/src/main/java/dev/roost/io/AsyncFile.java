package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;

import dev.roost.executor.Async;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A regular file, whose operations run off the workers. As a {@link ByteStream} it reads and writes at one shared
 * position, which starts at the beginning. Operations that name a position may overlap freely.
 *
 * <p>An operation that is dropped before it starts has no effect. One that has started runs to its end and delivers its
 * result, so cancellation neither tears a write nor closes the file.
 */
public final class AsyncFile implements ByteStream {
    private final FileChannel channel;

    private AsyncFile(FileChannel channel) {
        this.channel = channel;
    }

    /** Returns a future that opens a file as {@link FileChannel#open} does: with no options, for reading. */
    @CheckReturnValue
    public static Future<AsyncFile> open(Path path, OpenOption... options) {
        return offload(() -> new AsyncFile(FileChannel.open(path, options)));
    }

    /** Returns a future of {@link Files#readAllBytes}. */
    @CheckReturnValue
    public static Future<byte[]> readAllBytes(Path path) {
        return offload(() -> Files.readAllBytes(path));
    }

    /** Returns a future of {@link Files#readString(Path)}. */
    @CheckReturnValue
    public static Future<String> readString(Path path) {
        return offload(() -> Files.readString(path));
    }

    /** Returns a future of {@link Files#write(Path, byte[], OpenOption...)}, which by default creates or replaces. */
    @CheckReturnValue
    public static Future<@Nullable Void> writeAllBytes(Path path, byte[] bytes, OpenOption... options) {
        return perform(() -> Files.write(path, bytes, options));
    }

    /** Like {@link #writeAllBytes}, for text in UTF-8. */
    @CheckReturnValue
    public static Future<@Nullable Void> writeString(Path path, String text, OpenOption... options) {
        return perform(() -> Files.writeString(path, text, options));
    }

    @CheckReturnValue
    @Override
    public Future<Integer> read(ByteBuffer target) {
        return offload(() -> channel.read(target));
    }

    /** Like {@link #read(ByteBuffer)}, at {@code position}. The file's own position stays as it is. */
    @CheckReturnValue
    public Future<Integer> read(ByteBuffer target, long position) {
        return offload(() -> channel.read(target, position));
    }

    /** Returns a future that ends at once: a file never has to wait for data. */
    @CheckReturnValue
    @Override
    public Future<@Nullable Void> readable() {
        return new Checkpoint();
    }

    @CheckReturnValue
    @Override
    public Future<Long> write(ByteBuffer[] sources) {
        return offload(() -> channel.write(sources));
    }

    /** Like {@link #writeAll(ByteBuffer)}, at {@code position}. The file's own position stays as it is. */
    @CheckReturnValue
    public Future<@Nullable Void> writeAll(ByteBuffer source, long position) {
        return perform(() -> {
            long next = position;
            do {
                next += channel.write(source, next);
            } while (source.hasRemaining());
        });
    }

    /** Returns a future that moves the file's own position. */
    @CheckReturnValue
    public Future<@Nullable Void> seek(long position) {
        return perform(() -> channel.position(position));
    }

    /** Returns a future of the size in bytes. */
    @CheckReturnValue
    public Future<Long> size() {
        return offload(channel::size);
    }

    /** Returns a future that cuts the file to at most {@code size} bytes. */
    @CheckReturnValue
    public Future<@Nullable Void> truncate(long size) {
        return perform(() -> channel.truncate(size));
    }

    /** Returns a future that ends once the content and metadata are on the storage device. */
    @CheckReturnValue
    public Future<@Nullable Void> force() {
        return perform(() -> channel.force(true));
    }

    /** Returns a future that does nothing: a file has no peer to tell. */
    @CheckReturnValue
    @Override
    public Future<@Nullable Void> finishOutput() {
        return new Checkpoint();
    }

    /** Closes the file off the workers. A network file system may report a failed write only here. */
    @CheckReturnValue
    @Override
    public Future<@Nullable Void> closing() {
        return blocking(channel::close);
    }

    /** Closes the file on the calling thread, which waits for any call that is under way. */
    @Override
    public void closeNow() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The shield keeps away the interrupt that dropping would send, on which a {@link FileChannel} closes itself. */
    private static <T extends @Nullable Object> Future<T> offload(Callable<T> work) {
        return async(() -> {
            new Checkpoint().await();
            return blocking(work).shield().await();
        });
    }

    private static Future<@Nullable Void> perform(Async.Action work) {
        return AsyncFile.<@Nullable Void>offload(() -> {
            work.run();
            return null;
        });
    }
}
