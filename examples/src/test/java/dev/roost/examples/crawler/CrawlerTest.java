package dev.roost.examples.crawler;

import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.examples.Served;
import dev.roost.examples.http.HttpServer;
import dev.roost.examples.http.Response;
import dev.roost.executor.Future;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import dev.roost.testkit.Network;
import dev.roost.testkit.Simulation;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

class CrawlerTest {
    private static final int PAGES = 12;

    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicInteger mostBusy = new AtomicInteger();
    private final List<String> asked = new CopyOnWriteArrayList<>();

    /** Page n links to pages 2n + 1 and 2n + 2, to the top, and to another site. */
    private Future<?> site(TcpListener listener) {
        return HttpServer.serve(listener, request -> {
            asked.add(request.target());
            mostBusy.accumulateAndGet(busy.incrementAndGet(), Math::max);
            try {
                sleep(ofMillis(50)).await();
            } finally {
                busy.decrementAndGet();
            }
            int n = request.target().equals("/")
                    ? 0
                    : Integer.parseInt(request.target().substring(1));
            String links = "<a href=\"/%d\"><a href=\"/%d#top\">\r\n<a href=\"/\"><a href=\"//elsewhere/\">"
                    .formatted(2 * n + 1, 2 * n + 2);
            return n < PAGES ? Response.ok(links) : new Response(404, "");
        });
    }

    @Simulation(runs = 30)
    void visitsEachPageOnceWithinTheLimit() throws Exception {
        try (var server = new Served(this::site)) {
            var outcomes = Crawler.crawl(server.address(), 3, 100).await();

            assertThat(outcomes)
                    .hasSize(2 * PAGES + 1)
                    .containsEntry("/11", "200")
                    .containsEntry("/24", "404");
            assertThat(asked).containsExactlyInAnyOrderElementsOf(outcomes.keySet());
            assertThat(mostBusy).hasValue(3);
        }
    }

    @Simulation(runs = 30)
    void outlastsAPartition(Network network) throws Exception {
        try (var server = new Served(this::site);
                var scope = Scope.open()) {
            var crawl = scope.fork(Crawler.crawl(server.address(), 3, 100));
            sleep(ofMillis(120)).await();
            try (var _ = network.partition(server.address())) {
                sleep(ofSeconds(15)).await();
            }

            assertThat(crawl.await().values()).hasSize(2 * PAGES + 1).containsOnly("200", "404");
        }
    }

    @Simulation(runs = 5)
    void stopsAtThePageLimit() throws Exception {
        try (var server = new Served(this::site)) {
            assertThat(Crawler.crawl(server.address(), 3, 5).await()).hasSize(5);
        }
    }

    @Simulation(runs = 5)
    void reportsASiteThatNeverAnswers(Network network) throws Exception {
        try (var server = new Served(this::site);
                var _ = network.partition(server.address())) {
            assertThat(Crawler.crawl(server.address(), 3, 5).await().get("/")).contains("TimeoutException");
        }
    }
}
