package dev.roost.io;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** {@link ByteStream#writeAll}: one write after another. */
final class WriteAll implements Future<@Nullable Void> {
    private final ByteStream stream;
    private final ByteBuffer[] sources;
    private @Nullable Future<? extends Number> write; // stays after the end, so that it refuses a second await

    WriteAll(ByteStream stream, ByteBuffer[] sources) {
        this.stream = stream;
        this.sources = sources;
    }

    @Override
    public Poll<@Nullable Void> poll(Context cx) throws Exception {
        while (true) {
            if (write == null) {
                write = sources.length == 1 ? stream.write(sources[0]) : stream.write(sources);
            }
            if (write.poll(cx) instanceof Poll.Pending) {
                return Poll.pending();
            }
            if (Buffers.remaining(sources) == 0) {
                return Poll.done();
            }
            write = null;
        }
    }

    @Override
    public void describe(Description description) {
        description.awaits(write);
    }
}
