package dev.roost.io;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Poll;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The operations on a connection's output. One that takes several calls holds the output until it ends. */
final class SocketWrites {
    private SocketWrites() {}

    abstract static class Write<T extends @Nullable Object> extends SocketOperation<T> {
        final Connection connection;

        Write(Connection connection) {
            super(connection.output);
            this.connection = connection;
        }

        /** Makes one system call, and returns how many bytes it took. */
        abstract long send() throws IOException;

        abstract boolean isEmpty();

        @Override
        public void describe(Description description) {
            description.line("writing to a socket");
        }

        @Override
        final boolean needsNoEvent() {
            return isEmpty();
        }

        /** Sends until nothing is left, and then gives {@code done}. */
        final Poll<T> sendAll(Context cx, Poll<T> done) throws IOException {
            while (true) {
                long count = send();
                if (isEmpty()) {
                    return done;
                }
                if (count == 0) {
                    return Poll.pending();
                }
                if (!cx.checkpoint()) {
                    return retrySoon(cx);
                }
            }
        }
    }

    abstract static class FromOne<T extends @Nullable Object> extends Write<T> {
        private final ByteBuffer source;

        FromOne(Connection connection, ByteBuffer source) {
            super(connection);
            this.source = source;
        }

        @Override
        final long send() throws IOException {
            return connection.write(source);
        }

        @Override
        final boolean isEmpty() {
            return !source.hasRemaining();
        }
    }

    abstract static class FromMany<T extends @Nullable Object> extends Write<T> {
        private final ByteBuffer[] sources;
        private int first; // those before it are spent

        FromMany(Connection connection, ByteBuffer[] sources) {
            super(connection);
            this.sources = sources;
            for (ByteBuffer source : sources) {
                requireNonNull(source, "a buffer in sources");
            }
        }

        @Override
        final long send() throws IOException {
            return connection.write(sources, skipSpent());
        }

        @Override
        final boolean isEmpty() {
            return skipSpent() == sources.length;
        }

        private int skipSpent() {
            while (first < sources.length && !sources[first].hasRemaining()) {
                first++;
            }
            return first;
        }
    }

    /** {@link ByteStream#write(ByteBuffer)}. */
    static final class Some extends FromOne<Integer> {
        Some(Connection connection, ByteBuffer source) {
            super(connection, source);
        }

        @Override
        Poll<Integer> call(Context cx) throws IOException {
            int count = (int) send();
            return count > 0 || isEmpty() ? Poll.ready(count) : Poll.pending();
        }
    }

    /** {@link ByteStream#write(ByteBuffer[])}. */
    static final class SomeOfMany extends FromMany<Long> {
        SomeOfMany(Connection connection, ByteBuffer[] sources) {
            super(connection, sources);
        }

        @Override
        Poll<Long> call(Context cx) throws IOException {
            long count = send();
            return count > 0 || isEmpty() ? Poll.ready(count) : Poll.pending();
        }
    }

    /** {@link ByteStream#writeAll(ByteBuffer)}. */
    static final class All extends FromOne<@Nullable Void> {
        All(Connection connection, ByteBuffer source) {
            super(connection, source);
        }

        @Override
        Poll<@Nullable Void> call(Context cx) throws IOException {
            return sendAll(cx, Poll.done());
        }
    }

    /** {@link ByteStream#writeAll(ByteBuffer...)}. */
    static final class AllOfMany extends FromMany<@Nullable Void> {
        AllOfMany(Connection connection, ByteBuffer[] sources) {
            super(connection, sources);
        }

        @Override
        Poll<@Nullable Void> call(Context cx) throws IOException {
            return sendAll(cx, Poll.done());
        }
    }

    /** {@link ByteStream#finishOutput}. */
    static final class Finish extends SocketOperation<@Nullable Void> {
        private final Connection connection;

        Finish(Connection connection) {
            super(connection.output);
            this.connection = connection;
        }

        @Override
        boolean needsNoEvent() {
            return true;
        }

        @Override
        Poll<@Nullable Void> call(Context cx) throws IOException {
            connection.shutdownOutput();
            return Poll.done();
        }
    }
}
