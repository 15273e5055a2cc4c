package dev.roost.examples.proxy;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.roost.executor.Future;
import dev.roost.io.ByteStreams;
import dev.roost.io.ServeOptions;
import dev.roost.io.ShutdownSignal;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A TCP proxy with a connection limit and an idle timeout. Told to stop, it lets the open connections finish first. */
public final class Proxy {
    private static final Duration CONNECT_LIMIT = ofSeconds(10);
    private static final Duration GRACE = ofSeconds(20);

    private Proxy() {}

    /** Takes the loopback port to listen on, and the backend's host and port. */
    public static void main(String[] args) throws Exception {
        if (args.length != 3) throw new IllegalArgumentException("Usage: Proxy <port> <backend host> <backend port>");
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
        var backend = InetSocketAddress.createUnresolved(args[1], Integer.parseInt(args[2]));
        try (var signal = ShutdownSignal.watch();
                var listener = TcpListener.bind(address)) {
            System.out.println("Listening on port " + listener.localAddress().getPort());
            serve(listener, backend, 1_000, ofMinutes(5), signal.whenReceived()).await();
        }
    }

    /** Returns a future that relays each client to {@code backend}, and drains once {@code stop} has ended. */
    static Future<@Nullable Void> serve(
            TcpListener listener, InetSocketAddress backend, int maxConnections, Duration idleTimeout, Future<?> stop) {
        var options = ServeOptions.defaults().maxConnections(maxConnections).grace(GRACE);
        return listener.serve(options, stop, client -> {
            try (var server = TcpStream.connect(backend.getHostString(), backend.getPort())
                    .timeout(CONNECT_LIMIT)
                    .await()) {
                ByteStreams.relay(client, server, idleTimeout).await();
            }
        });
    }
}
