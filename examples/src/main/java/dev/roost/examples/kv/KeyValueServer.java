package dev.roost.examples.kv;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofSeconds;

import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import dev.roost.io.ServeOptions;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server for Redis clients, with PING, ECHO, GET, SET (and EX or PX), DEL, PUBLISH and SUBSCRIBE. */
public final class KeyValueServer {
    private static final Logger LOG = LoggerFactory.getLogger(KeyValueServer.class);

    private static final ServeOptions OPTIONS =
            ServeOptions.defaults().maxConnections(1_000).onFailure(failure -> LOG.debug("A client left", failure));

    private KeyValueServer() {}

    /** Serves port 6379 of loopback, or the one given, until the process is stopped. */
    public static void main(String[] args) throws Exception {
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 6379;
        var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        System.out.println("Listening on port " + listener.localAddress().getPort());
        serve(listener).await();
    }

    /** Returns a future that serves an empty store until the listener is closed. */
    static Future<@Nullable Void> serve(TcpListener listener) {
        var store = new Store();
        var topics = new Topics();
        return async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(() -> {
                    while (true) {
                        sleep(ofSeconds(10)).await();
                        blocking(store::sweep).await();
                    }
                });
                listener.serve(OPTIONS, socket -> {
                            try (var client = new BufferedStream(socket)) {
                                new Session(client, store, topics).run().await();
                            }
                        })
                        .await();
            }
        });
    }
}
