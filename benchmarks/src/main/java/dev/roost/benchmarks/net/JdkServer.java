package dev.roost.benchmarks.net;

import com.sun.net.httpserver.HttpServer;
import dev.roost.executor.Async;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** The JDK's blocking sockets, with a virtual thread for each. */
final class JdkServer {
    private JdkServer() {}

    static int start(Protocol protocol) throws Exception {
        return switch (protocol) {
            case UDP -> udp();
            case HTTP -> http();
            case TLS -> tcp(Keys.context().getServerSocketFactory().createServerSocket(), protocol.bufferSize());
            default -> tcp(new ServerSocket(), protocol == Protocol.TCP_IDLE ? 64 : protocol.bufferSize());
        };
    }

    private static int tcp(ServerSocket server, int bufferSize) throws IOException {
        server.bind(Server.LOOPBACK, 4096);
        spawn(() -> {
            while (true) {
                Socket socket = server.accept();
                spawn(() -> {
                    try (socket) {
                        socket.setTcpNoDelay(true);
                        var in = socket.getInputStream();
                        var out = socket.getOutputStream();
                        var buffer = new byte[bufferSize];
                        for (int n = in.read(buffer); n > 0; n = in.read(buffer)) out.write(buffer, 0, n);
                    }
                });
            }
        });
        return server.getLocalPort();
    }

    private static int udp() throws IOException {
        DatagramChannel channel = DatagramChannel.open().bind(Server.LOOPBACK);
        spawn(() -> {
            var buffer = ByteBuffer.allocateDirect(65_536);
            while (true) {
                var sender = channel.receive(buffer.clear());
                channel.send(buffer.flip(), sender);
            }
        });
        return channel.socket().getLocalPort();
    }

    private static int http() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        byte[] hello = "hello".getBytes(StandardCharsets.US_ASCII);
        HttpServer server = HttpServer.create(Server.LOOPBACK, 4096, "/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, hello.length);
                exchange.getResponseBody().write(hello);
            }
        });
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
        return server.getAddress().getPort();
    }

    /** Failures are dropped: the clients end with a reset. */
    private static void spawn(Async.Action work) {
        Thread.startVirtualThread(new FutureTask<>(() -> {
            work.run();
            return 0;
        }));
    }
}
