package dev.roost.examples.handler;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.sync.Hedge.hedge;
import static java.time.Duration.ofMillis;

import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.sync.Stages;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * A request handler of the ordinary blocking kind, as a servlet or a controller would call. It asks a database and a
 * web service side by side under one deadline, and whichever way it ends, neither call is left running.
 */
public final class Dashboard {
    private static final Logger LOG = LoggerFactory.getLogger(Dashboard.class);

    /** A request to the web service that has taken this long gets a twin, and the first answer is used. */
    private static final Duration HEDGE_DELAY = ofMillis(100);

    public record View(long balance, String offer) {}

    private final DataSource database;
    private final HttpClient http;
    private final URI offers;

    public Dashboard(DataSource database, HttpClient http, URI offers) {
        this.database = database;
        this.http = http;
        this.offers = offers;
    }

    /** Blocks the calling thread. Every log line on the way has the trace id, whatever thread writes it. */
    public View handle(String traceId, long customer, Duration deadline) throws Exception {
        try (var _ = MDC.putCloseable("trace", traceId)) {
            return view(customer).timeout(deadline).await();
        }
    }

    private Future<View> view(long customer) {
        return async(() -> {
            try (var scope = Scope.open()) {
                Task<Long> balance = scope.fork(balance(customer));
                Task<String> offer =
                        scope.fork(hedge(2, HEDGE_DELAY, () -> offer(customer).await()));
                return new View(balance.await(), offer.await());
            }
        });
    }

    /** The outer call keeps JDBC off the workers. The inner one adds the hook that stops a query. */
    private Future<Long> balance(long customer) {
        return blocking(() -> {
            LOG.info("Querying the balance");
            try (var connection = database.getConnection();
                    var query = connection.prepareStatement("select sum(amount) from payments where customer = ?")) {
                query.setLong(1, customer);
                try (var rows =
                        blocking(() -> query.executeQuery(), query::cancel).await()) {
                    return rows.next() ? rows.getLong(1) : 0;
                }
            }
        });
    }

    private Future<String> offer(long customer) {
        return async(() -> {
            LOG.info("Asking for an offer");
            var request = HttpRequest.newBuilder(offers.resolve(Long.toString(customer)))
                    .build();
            var response = Stages.owned(() -> http.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
                    .await();
            if (response.statusCode() != 200)
                throw new IOException("The offer service answered " + response.statusCode());
            return response.body();
        });
    }
}
