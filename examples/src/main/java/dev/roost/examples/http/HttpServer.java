package dev.roost.examples.http;

import static dev.roost.executor.Async.async;
import static java.time.Duration.ofSeconds;

import dev.roost.executor.BlockFunction;
import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import dev.roost.io.LimitExceededException;
import dev.roost.io.ServeOptions;
import dev.roost.io.TcpListener;
import java.net.ProtocolException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A small HTTP/1.1 server with keep-alive. */
public final class HttpServer {
    private static final Logger LOG = LoggerFactory.getLogger(HttpServer.class);

    /** How long a client may take to send a request, counting the pause before it, and to take a response. */
    private static final Duration PATIENCE = ofSeconds(30);

    private static final ServeOptions OPTIONS =
            ServeOptions.defaults().maxConnections(1_000).onFailure(failure -> LOG.debug("A client left", failure));

    private HttpServer() {}

    /** Returns a future that answers requests with {@code handler} until the listener is closed. */
    public static Future<@Nullable Void> serve(TcpListener listener, BlockFunction<Request, Response> handler) {
        return listener.serve(OPTIONS, socket -> {
            try (var client = new BufferedStream(socket)) {
                try {
                    converse(client, handler).await();
                } catch (ProtocolException | LimitExceededException bad) {
                    new Response(400, bad.getMessage() + "\n")
                            .send(client, false, true)
                            .timeout(PATIENCE)
                            .await();
                }
            }
        });
    }

    private static Future<@Nullable Void> converse(BufferedStream client, BlockFunction<Request, Response> handler) {
        return async(() -> {
            for (boolean open = true; open; ) {
                Request request = Request.read(client).timeout(PATIENCE).await();
                if (request == null) return;
                Response response;
                try {
                    response = handler.start(request).await();
                } catch (Exception failure) {
                    LOG.error("A handler failed", failure);
                    response = new Response(500, "Internal error\n");
                }
                open = request.keepsAlive();
                response.send(client, request.method().equals("HEAD"), !open)
                        .timeout(PATIENCE)
                        .await();
            }
        });
    }
}
