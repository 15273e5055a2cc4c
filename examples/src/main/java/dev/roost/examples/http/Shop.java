package dev.roost.examples.http;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Future;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Builds a page from three pretend services, called side by side under one deadline, and tells how each call went. */
public final class Shop {
    private final Duration deadline;

    public Shop(Duration deadline) {
        this.deadline = deadline;
    }

    /** Serves port 8080 of loopback, or the one given, until the process is stopped. */
    public static void main(String[] args) throws Exception {
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 8080;
        var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        System.out.println(
                "Listening on http://127.0.0.1:" + listener.localAddress().getPort() + "/page");
        new Shop(ofSeconds(1)).serve(listener).await();
    }

    public Future<@Nullable Void> serve(TcpListener listener) {
        return HttpServer.serve(listener, request -> switch (request.path()) {
            case "/" -> Response.ok("Try /page, /page/failing and /page/slow\n");
            case "/page" -> respond(sleep(ofMillis(2)), sleep(ofMillis(1))).await();
            case "/page/failing" ->
                respond(failsAfter(ofMillis(20)), sleep(ofHours(1))).await();
            case "/page/slow" -> respond(sleep(ofHours(1)), sleep(ofHours(1))).await();
            default -> new Response(404, "No such page\n");
        });
    }

    private Future<Response> respond(Future<?> orders, Future<?> offers) {
        return async(() -> {
            Map<String, String> fates = new ConcurrentSkipListMap<>();
            int status = 200;
            try {
                fanOut(Map.of("user", Async.ready("Ada"), "orders", orders, "offers", offers), fates)
                        .timeout(deadline)
                        .await();
            } catch (TimeoutException _) {
                status = 504;
            } catch (IOException _) {
                status = 502;
            }
            var body = new StringBuilder(); // by now every child has ended, however the scope was left
            fates.forEach(
                    (name, fate) -> body.append(name).append(": ").append(fate).append('\n'));
            return new Response(status, body.toString());
        });
    }

    private static Future<@Nullable Void> fanOut(Map<String, Future<?>> calls, Map<String, String> fates) {
        return async(() -> {
            try (var scope = Scope.open()) {
                calls.forEach((name, call) -> scope.fork(() -> {
                    try {
                        call.await();
                        fates.put(name, "done");
                    } catch (Exception | Cancelled end) {
                        fates.put(name, end instanceof Cancelled ? "cancelled" : "failed, " + end.getMessage());
                        throw end;
                    }
                }));
                scope.join().await();
            }
        });
    }

    private static Future<?> failsAfter(Duration time) {
        return async(() -> {
            sleep(time).await();
            throw new IOException("the database is down");
        });
    }
}
