package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;

import dev.roost.executor.Future;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A child's pipes as a stream. The JDK offers only calls that block and ignore interrupts, so each runs on a platform
 * thread and is not waited for when its operation is dropped. The next operation takes it over, and so nothing is lost.
 */
final class ChildPipes implements ByteStream {
    private static final int PIECE = 32 * 1024;
    private static final Executor THREADS = Executors.newCachedThreadPool(NativeCalls.threads("roost-pipe-"));

    private final InputStream fromChild;
    private final OutputStream toChild;
    private final Lane reads = new Lane();
    private final Lane writes = new Lane();
    private final Direction reading = new Direction("read");
    private final Direction writing = new Direction("write");
    private final ByteBuffer piece = ByteBuffer.allocate(PIECE).flip(); // the reader's; a call borrows its array
    private boolean ended; // the reader's
    private boolean finished; // the writer's
    private volatile boolean closed;

    ChildPipes(InputStream fromChild, @Nullable OutputStream toChild) {
        this.fromChild = fromChild;
        this.toChild = toChild != null ? toChild : OutputStream.nullOutputStream();
        this.finished = toChild == null;
    }

    @Override
    public Future<Integer> read(ByteBuffer target) {
        Buffers.writable(target);
        return async(() -> {
            try (var _ = reading.enter()) {
                if (target.hasRemaining()) {
                    fill().await();
                }
                new Checkpoint().await();
                requireOpen();
                int count = Math.min(piece.remaining(), target.remaining());
                Buffers.transfer(piece, target, count);
                return ended && target.hasRemaining() ? -1 : count;
            }
        });
    }

    @Override
    public Future<@Nullable Void> readable() {
        return async(() -> {
            try (var _ = reading.enter()) {
                fill().await();
            }
        });
    }

    @Override
    public Future<Long> write(ByteBuffer[] sources) {
        return async(() -> {
            try (var _ = writing.enter()) {
                writes.settle().await();
                new Checkpoint().await();
                requireOpen();
                if (finished) {
                    throw StreamErrors.outputFinished();
                }
                var copy = ByteBuffer.allocate((int) Math.min(Buffers.remaining(sources), PIECE));
                for (ByteBuffer source : sources) {
                    Buffers.transfer(source, copy, Math.min(source.remaining(), copy.remaining()));
                }
                writes.start(() -> {
                    toChild.write(copy.array());
                    toChild.flush();
                    return 0;
                });
                writes.settle().await();
                return (long) copy.capacity();
            }
        });
    }

    @Override
    public Future<@Nullable Void> flush() {
        return async(() -> {
            try (var _ = writing.enter()) {
                writes.settle().await();
            }
        });
    }

    @Override
    public Future<@Nullable Void> finishOutput() {
        return async(() -> {
            try (var _ = writing.enter()) {
                writes.settle().await();
                new Checkpoint().await();
                requireOpen();
                finished = true;
                closeLater(toChild);
            }
        });
    }

    @Override
    public Future<@Nullable Void> closing() {
        return async(() -> {
            try {
                if (!closed && writing.tryEnter()) {
                    try (writing) {
                        writes.settle().timeout(StreamErrors.CLOSE_LIMIT).await();
                    }
                }
            } catch (TimeoutException e) {
                throw StreamErrors.unsent(e);
            } finally {
                closeNow();
            }
        });
    }

    @Override
    public void closeNow() {
        if (!closed) {
            closed = true;
            reads.giveUp();
            writes.giveUp();
            closeLater(fromChild);
            closeLater(toChild);
        }
    }

    private Future<@Nullable Void> fill() {
        return async(() -> {
            new Checkpoint().await();
            requireOpen();
            if (!piece.hasRemaining() && !ended) {
                if (reads.call == null) {
                    reads.start(() -> fromChild.read(piece.array()));
                }
                int count = reads.settle().await();
                ended = count < 0;
                piece.clear().limit(Math.max(count, 0));
            }
        });
    }

    private void requireOpen() throws IOException {
        if (closed) {
            throw StreamErrors.closed();
        }
    }

    /** Closing waits for a call that is blocked on the same pipe. */
    private static void closeLater(Closeable pipe) {
        THREADS.execute(() -> {
            try {
                pipe.close();
            } catch (IOException _) {
                // It only repeats the failure of an earlier write, as every write is flushed.
            }
        });
    }

    /** The blocking call, if any, of one direction. */
    private final class Lane {
        volatile @Nullable CompletableFuture<Integer> call; // written by the direction's owner, read also by closeNow()

        void start(Callable<Integer> work) {
            var result = new CompletableFuture<Integer>();
            THREADS.execute(() -> {
                try {
                    result.complete(work.call());
                } catch (Throwable failure) {
                    result.completeExceptionally(failure);
                }
            });
            call = result;
            if (closed) {
                giveUp();
            }
        }

        /** Waits for the call and forgets it, unless the wait is dropped. */
        Future<Integer> settle() {
            return async(() -> {
                CompletableFuture<Integer> current = call;
                try {
                    int result = current == null
                            ? 0
                            : blocking(() -> NativeCalls.join(current)).await();
                    call = null;
                    return result;
                } catch (IOException e) {
                    call = null;
                    throw e;
                }
            });
        }

        void giveUp() {
            CompletableFuture<Integer> current = call;
            if (current != null) {
                current.completeExceptionally(StreamErrors.closed());
            }
        }
    }
}
