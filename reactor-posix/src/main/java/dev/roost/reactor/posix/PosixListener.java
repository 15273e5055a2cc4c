package dev.roost.reactor.posix;

import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** A listening descriptor. */
final class PosixListener extends PosixSocket implements RawListener {
    PosixListener(PosixReactor reactor, Descriptors.Opened opened, SocketEvents events) {
        super(reactor, opened, events);
    }

    @Override
    public @Nullable RawStream accept(Reactor owner, SocketEvents events) throws IOException {
        int accepted;
        SocketAddress remote;
        enter();
        try (var scratch = Scratch.borrow()) {
            accepted = Descriptors.accept(fd, scratch);
            if (accepted < 0) {
                return null;
            }
            remote = ADDRESSES.read(scratch.struct(), scratch.length());
        } finally {
            leave();
        }
        var stream = new PosixStream((PosixReactor) owner, new Descriptors.Opened(accepted, family), remote, events);
        stream.start(() -> {});
        return stream;
    }
}
