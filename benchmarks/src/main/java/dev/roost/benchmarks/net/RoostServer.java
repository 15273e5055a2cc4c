package dev.roost.benchmarks.net;

import static dev.roost.executor.Async.async;

import dev.roost.examples.http.HttpServer;
import dev.roost.examples.http.Response;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.io.ByteStream;
import dev.roost.io.Datagram;
import dev.roost.io.ServeOptions;
import dev.roost.io.TcpListener;
import dev.roost.io.TlsServer;
import dev.roost.io.UdpSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Roost's servers. */
final class RoostServer {
    private RoostServer() {}

    static int start(String reactor, Protocol protocol) throws Exception {
        Roost roost = Roost.builder().workers(1).reactor(reactor).build();
        int port;
        Future<?> server;
        try (var _ = roost.enter()) {
            if (protocol == Protocol.UDP) {
                var socket = UdpSocket.bind(Server.LOOPBACK);
                port = socket.localAddress().getPort();
                server = reflect(socket);
            } else {
                var listener = TcpListener.bind(Server.LOOPBACK);
                port = listener.localAddress().getPort();
                server = serve(listener, protocol);
            }
        }
        Thread.ofPlatform().daemon().start(new FutureTask<>(() -> roost.run(server)));
        return port;
    }

    private static Future<?> serve(TcpListener listener, Protocol protocol) throws Exception {
        var options = ServeOptions.defaults().onFailure(_ -> {}); // the clients end with a reset
        int size = protocol.bufferSize();
        return switch (protocol) {
            case HTTP -> HttpServer.serve(listener, _ -> Response.ok("hello"));
            case TLS -> {
                var tls = TlsServer.builder().context(Keys.context()).build();
                yield listener.serve(options, client -> {
                    try (var secure = tls.handshake(client).await()) {
                        echo(secure, ByteBuffer.allocate(size)).await();
                    }
                });
            }
            case TCP_IDLE ->
                listener.serve(options, client -> {
                    while (true) {
                        client.readable().await();
                        var buffer = ByteBuffer.allocate(1024);
                        if (client.read(buffer).await() < 0) return;
                        client.writeAll(buffer.flip()).await();
                    }
                });
            case TCP_HEAP ->
                listener.serve(
                        options,
                        client -> echo(client, ByteBuffer.allocate(size)).await());
            default ->
                listener.serve(
                        options,
                        client -> echo(client, ByteBuffer.allocateDirect(size)).await());
        };
    }

    private static Future<@Nullable Void> echo(ByteStream client, ByteBuffer buffer) {
        return async(() -> {
            while (client.read(buffer.clear()).await() >= 0)
                client.writeAll(buffer.flip()).await();
        });
    }

    private static Future<@Nullable Void> reflect(UdpSocket socket) {
        return async(() -> {
            try (socket) {
                while (true) {
                    Datagram datagram = socket.receive().await();
                    socket.send(datagram.data(), datagram.sender()).await();
                }
            }
        });
    }
}
