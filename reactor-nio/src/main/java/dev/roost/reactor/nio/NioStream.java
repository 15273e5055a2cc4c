package dev.roost.reactor.nio;

import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;

/** A connected channel. */
final class NioStream extends NioSocket<SocketChannel> implements RawStream {
    /**
     * The most that one call takes of heap buffers. The JDK copies all that it is offered through a direct buffer, which
     * the thread then keeps, however little the socket accepts.
     */
    private static final int HEAP_LIMIT = 64 * 1024;

    private final SocketAddress remote;
    private boolean drained; // owned by the reader

    NioStream(NioReactor reactor, SocketChannel channel, SocketAddress remote, SocketEvents events) {
        super(reactor, channel, events);
        this.remote = remote;
    }

    @Override
    public boolean finishConnect() throws IOException {
        if (channel.finishConnect()) {
            connected();
            return true;
        }
        await(SelectionKey.OP_CONNECT);
        return false;
    }

    @Override
    public SocketAddress remoteAddress() {
        return remote;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        int limit = narrow(target);
        try {
            int count = channel.read(target);
            drained = count >= 0 && target.hasRemaining();
            if (drained) {
                await(SelectionKey.OP_READ);
            }
            return count;
        } catch (IOException e) {
            throw typed(e);
        } finally {
            target.limit(limit);
        }
    }

    @Override
    public boolean isDrained() {
        return drained;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        int limit = narrow(source);
        try {
            return (int) written(channel.write(source));
        } catch (IOException e) {
            throw typed(e);
        } finally {
            source.limit(limit);
        }
    }

    @Override
    public long write(ByteBuffer[] sources, int first) throws IOException {
        int end = first;
        for (long heap = 0; end < sources.length; end++) {
            heap += sources[end].isDirect() ? 0 : sources[end].remaining();
            if (heap > HEAP_LIMIT) {
                break;
            }
        }
        if (end - first < 2) {
            return write(sources[first]);
        }
        try {
            return written(channel.write(sources, first, end - first));
        } catch (IOException e) {
            throw typed(e);
        }
    }

    private long written(long count) {
        if (count == 0) {
            await(SelectionKey.OP_WRITE);
        }
        return count;
    }

    /** Holds a heap buffer to {@link #HEAP_LIMIT}, and returns the limit to restore. */
    private static int narrow(ByteBuffer buffer) {
        int limit = buffer.limit();
        if (!buffer.isDirect() && buffer.remaining() > HEAP_LIMIT) {
            buffer.limit(buffer.position() + HEAP_LIMIT);
        }
        return limit;
    }

    @Override
    public void shutdownOutput() throws IOException {
        channel.shutdownOutput();
    }
}
