package dev.roost.io;

import static java.net.StandardSocketOptions.SO_RCVBUF;
import static java.net.StandardSocketOptions.SO_REUSEADDR;
import static java.net.StandardSocketOptions.SO_REUSEPORT;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.sync.Event;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A listening socket, which spreads the streams that it accepts over its runtime's reactors.
 *
 * @param <S> the kind of stream
 */
final class Acceptor<S extends SocketStream> {
    /** The options that must be set before a connection is made. The others are set on each accepted stream. */
    private static final Set<SocketOption<?>> OF_LISTENER = Set.of(SO_REUSEADDR, SO_REUSEPORT, SO_RCVBUF);

    final SocketAddress address;
    final Event closed = new Event();
    private final Roost runtime = Roost.current();
    private final Readiness.Pair readiness = Readiness.Pair.shared();
    private final Map<SocketOption<?>, Object> streamOptions = new LinkedHashMap<>();
    private final Function<Connection, S> wrap;
    private final RawListener raw;

    Acceptor(SocketAddress local, SocketOptions options, Function<Connection, S> wrap) throws IOException {
        this.wrap = wrap;
        var own = new LinkedHashMap<SocketOption<?>, Object>();
        options.valuesFor(Transport.ofStream(local))
                .forEach((option, value) -> (OF_LISTENER.contains(option) ? own : streamOptions).put(option, value));
        try {
            raw = runtime.reactor().listen(local, options.backlog, own, readiness);
        } catch (IOException e) {
            throw Transport.naming(local, e);
        }
        address = raw.localAddress();
    }

    Future<S> accept() {
        return new SocketOperation<>(readiness.input()) {
            private @Nullable Reactor owner; // chosen once, or attempts that would block could keep skipping a reactor

            @Override
            public void describe(Description description) {
                description.line("accepting a connection");
            }

            @Override
            Poll<S> call(Context cx) throws IOException {
                if (owner == null) {
                    owner = nextReactor();
                }
                var events = Readiness.Pair.exclusive();
                RawStream stream = raw.accept(owner, events);
                if (stream == null) {
                    return Poll.pending();
                }
                return configure(stream) ? Poll.ready(wrap.apply(new Connection(stream, events))) : retrySoon(cx);
            }
        };
    }

    private Reactor nextReactor() throws IOException {
        try {
            return runtime.reactor();
        } catch (IllegalStateException e) {
            raw.localAddress(); // a runtime that is closed has closed this socket, and that is the thing to report
            throw e;
        }
    }

    /** Sets a new stream's options, or closes it. Some systems refuse options on a connection that is already reset. */
    private boolean configure(RawStream stream) {
        boolean configured = false;
        try {
            for (var option : streamOptions.entrySet()) {
                set(stream, option.getKey(), option.getValue());
            }
            configured = true;
        } catch (IOException _) {
            // The client's trouble is not the listener's.
        } finally {
            if (!configured) {
                stream.close();
            }
        }
        return configured;
    }

    private static <T> void set(RawStream stream, SocketOption<T> option, Object value) throws IOException {
        stream.setOption(option, option.type().cast(value));
    }

    void close() {
        raw.close();
        closed.set();
    }
}
