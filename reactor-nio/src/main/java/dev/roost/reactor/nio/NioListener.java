package dev.roost.reactor.nio;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A listening channel. */
final class NioListener extends NioSocket<ServerSocketChannel> implements RawListener {
    NioListener(NioReactor reactor, ServerSocketChannel channel, SocketEvents events) {
        super(reactor, channel, events);
    }

    @Override
    public @Nullable RawStream accept(Reactor owner, SocketEvents events) throws IOException {
        SocketChannel accepted;
        try {
            accepted = channel.accept();
        } catch (IOException e) {
            throw typed(e);
        }
        if (accepted == null) {
            await(SelectionKey.OP_ACCEPT);
            return null;
        }
        var stream = new NioStream((NioReactor) owner, accepted, requireNonNull(accepted.getRemoteAddress()), events);
        stream.start(Map.of(), () -> {});
        return stream;
    }
}
