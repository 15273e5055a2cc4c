package dev.roost.io;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Poll;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The operations on a connection's input. */
final class SocketReads {
    private SocketReads() {}

    /** {@link ByteStream#read}. */
    static final class Read extends SocketOperation<Integer> {
        private final Connection connection;
        private final ByteBuffer target;

        Read(Connection connection, ByteBuffer target) {
            super(connection.input);
            this.connection = connection;
            this.target = target;
        }

        @Override
        public void describe(Description description) {
            description.line("reading from a socket");
        }

        @Override
        Poll<Integer> call(Context cx) throws IOException {
            if (!target.hasRemaining()) {
                return Poll.ready(0);
            }
            int count = connection.read(target);
            if (count == Connection.UNDECIDED) {
                return retrySoon(cx);
            }
            return count == 0 ? Poll.pending() : Poll.ready(count);
        }

        @Override
        boolean needsNoEvent() {
            return !target.hasRemaining();
        }

        @Override
        boolean drained() {
            return connection.isDrained() && target.hasRemaining();
        }
    }

    /** {@link ByteStream#readable}. */
    static final class LookAhead extends SocketOperation<@Nullable Void> {
        private final Connection connection;

        LookAhead(Connection connection) {
            super(connection.input);
            this.connection = connection;
        }

        @Override
        public void describe(Description description) {
            description.line("waiting for a socket to be readable");
        }

        @Override
        Poll<@Nullable Void> call(Context cx) {
            try {
                return connection.lookAhead() == 0 ? Poll.pending() : Poll.done();
            } catch (IOException _) {
                return Poll.done(); // the read that follows fails in the same way
            }
        }
    }
}
