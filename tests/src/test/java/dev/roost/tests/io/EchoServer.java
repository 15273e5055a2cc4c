package dev.roost.tests.io;

import static dev.roost.executor.Async.async;

import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import dev.roost.io.ByteStream;
import dev.roost.io.ServeOptions;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.sync.Event;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A server on loopback that records its handlers' failures. By default it echoes lines. */
final class EchoServer implements AutoCloseable {
    final TcpListener listener = listen();
    final BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();
    final Event stop = new Event();
    final Task<Void> serving;
    private final InetSocketAddress address = listener.localAddress();
    private final Scope scope = Scope.supervised(failures::add);

    EchoServer(ServeOptions options, BlockConsumer<TcpStream> handler) throws IOException {
        serving = scope.fork(listener.serve(options.onFailure(failures::add), stop.whenSet(), handler));
    }

    EchoServer(BlockConsumer<TcpStream> handler) throws IOException {
        this(ServeOptions.defaults(), handler);
    }

    EchoServer(ServeOptions options) throws IOException {
        this(options, client -> echoLines(client).await());
    }

    static TcpListener listen() throws IOException {
        return TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    static Future<Void> echoLines(ByteStream client) {
        return async(() -> {
            try (var lines = new BufferedStream(client)) {
                for (String line; (line = lines.readLine().await()) != null; ) {
                    lines.writeString(line + "\n").await();
                    lines.flush().await();
                }
            }
        });
    }

    static Future<String> ask(BufferedStream stream, String line) {
        return async(() -> {
            stream.writeString(line + "\n").await();
            stream.flush().await();
            return stream.readLine().await();
        });
    }

    int port() {
        return address.getPort();
    }

    BufferedStream connect() throws Exception {
        return new BufferedStream(TcpStream.connect(address).await());
    }

    /** Connects a peer that owes nothing to Roost. */
    Socket plainSocket() throws IOException {
        return new Socket(address.getAddress(), port());
    }

    @Override
    public void close() {
        scope.close();
    }
}
