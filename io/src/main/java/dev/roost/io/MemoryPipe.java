package dev.roost.io;

import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One direction of an in-memory pair: a bounded queue between a writer and a reader. Its monitor guards every field. */
final class MemoryPipe {
    private final int capacity;
    private final ByteQueue queue = new ByteQueue();
    private final End reader = new End("read");
    private final End writer = new End("write");
    private boolean finished;

    MemoryPipe(int capacity) {
        this.capacity = capacity;
    }

    Future<Integer> read(ByteBuffer target) {
        return new Step<>(reader) {
            @Override
            Poll<Integer> take() {
                if (!queue.isEmpty() || !target.hasRemaining()) {
                    return Poll.ready(queue.moveTo(target));
                }
                return finished ? Poll.ready(-1) : Poll.pending();
            }
        };
    }

    Future<@Nullable Void> readable() {
        return new Step<@Nullable Void>(reader) {
            @Override
            Poll<@Nullable Void> take() {
                return !queue.isEmpty() || finished ? Poll.done() : Poll.<@Nullable Void>pending();
            }
        };
    }

    Future<Long> write(ByteBuffer[] sources) {
        return new Step<>(writer) {
            @Override
            Poll<Long> take() throws IOException {
                if (finished) {
                    throw StreamErrors.outputFinished();
                }
                if (reader.closed) {
                    throw new IOException("Broken pipe: the other end is closed");
                }
                long count = queue.add(sources, capacity);
                return count > 0 || Buffers.remaining(sources) == 0 ? Poll.ready(count) : Poll.pending();
            }
        };
    }

    synchronized void finish() {
        finished = true;
        wakeBoth();
    }

    synchronized void closeWriter() {
        writer.closed = true;
        finish();
    }

    synchronized void closeReader() {
        reader.closed = true;
        queue.skip(queue.size());
        wakeBoth();
    }

    private void wakeBoth() {
        reader.wake();
        writer.wake();
    }

    private static final class End {
        final String operation;
        boolean closed;

        @Nullable
        Waker waiting;

        End(String operation) {
            this.operation = operation;
        }

        void wake() {
            if (waiting != null) {
                waiting.wake();
            }
        }
    }

    private abstract class Step<T extends @Nullable Object> extends Operation<T> {
        private final End end;
        private boolean started;

        Step(End end) {
            this.end = end;
        }

        abstract Poll<T> take() throws IOException;

        @Override
        protected final Poll<T> attempt(Context cx) throws IOException {
            synchronized (MemoryPipe.this) {
                if (!started && end.waiting != null) {
                    throw Direction.overlap(end.operation);
                }
                started = true;
                end.waiting = null;
                if (end.closed) {
                    throw StreamErrors.closed();
                }
                Poll<T> poll = take();
                if (poll instanceof Poll.Pending) {
                    end.waiting = cx.waker();
                } else {
                    wakeBoth();
                }
                return poll;
            }
        }

        @Override
        protected final Poll<T> abandon() {
            synchronized (MemoryPipe.this) {
                end.waiting = null;
            }
            return Poll.pending();
        }
    }
}
