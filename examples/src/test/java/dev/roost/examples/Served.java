package dev.roost.examples;

import dev.roost.executor.Future;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Function;

/** A server that runs for the length of a try statement. */
public final class Served implements AutoCloseable {
    private final TcpListener listener = TcpListener.bind(Programs.ANY_PORT);
    private final Scope scope = Scope.supervised(failure -> {
        throw new AssertionError("The server failed", failure);
    });

    public Served(Function<TcpListener, Future<?>> server) throws IOException {
        scope.fork(server.apply(listener));
    }

    public InetSocketAddress address() {
        return listener.localAddress();
    }

    public int port() {
        return address().getPort();
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port() + path;
    }

    @Override
    public void close() {
        scope.close();
    }
}
