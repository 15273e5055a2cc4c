package dev.roost.io;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Poll;
import dev.roost.executor.spi.RawStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens a socket at its first poll, and connects it to one address.
 *
 * @param <S> the kind of stream
 */
final class Connect<S extends SocketStream> extends SocketOperation<S> {
    private final SocketAddress remote;
    private final Map<SocketOption<?>, Object> options;
    private final Function<Connection, S> wrap;
    private final Readiness.Pair readiness;
    private @Nullable RawStream raw;

    Connect(SocketAddress remote, SocketOptions options, Function<Connection, S> wrap) {
        var readiness = Readiness.Pair.exclusive();
        super(readiness.output());
        this.remote = remote;
        this.options = options.valuesFor(Transport.ofStream(remote));
        this.wrap = wrap;
        this.readiness = readiness;
    }

    @Override
    public void describe(Description description) {
        description.line("connecting");
    }

    @Override
    Poll<S> call(Context cx) throws IOException {
        try {
            if (raw == null) {
                SocketAddress target = remote instanceof InetSocketAddress inet ? Transport.destination(inet) : remote;
                raw = cx.runtime().reactor().connect(target, options, readiness);
            }
            if (!raw.finishConnect()) {
                return Poll.pending();
            }
            if (remote instanceof InetSocketAddress && raw.localAddress().equals(raw.remoteAddress())) {
                // Nobody listens on that local port, and the system happened to pick it for this end.
                throw new ConnectException("Connection refused");
            }
            return Poll.ready(wrap.apply(new Connection(raw, readiness)));
        } catch (IOException e) {
            throw Transport.naming(remote, e);
        }
    }

    @Override
    void undo() {
        if (raw != null) {
            raw.close();
        }
    }
}
