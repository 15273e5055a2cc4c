package dev.roost.examples.crawler;

import static dev.roost.executor.Async.async;
import static java.time.Duration.ofSeconds;

import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.sync.Retry;
import dev.roost.sync.Semaphore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** Follows the links within one site, over plain HTTP, a few pages at a time. */
public final class Crawler {
    private static final Pattern LINK = Pattern.compile("href=\"(/(?!/)[!$-~]{0,2000}?)[\"#]");
    private static final Pattern STATUS = Pattern.compile("HTTP/1\\.\\d (\\d{3})\\b.*");
    private static final int MAX_PAGE_CHARS = 1 << 20;
    private static final Duration PAGE_LIMIT = ofSeconds(10);
    private static final Retry RETRY =
            Retry.attempts(5).when(e -> e instanceof IOException || e instanceof TimeoutException);

    private record Page(String status, List<String> links) {}

    private final InetSocketAddress site;
    private final Semaphore connections;
    private final int maxPages;
    private final Set<String> seen = new HashSet<>();
    private final Map<String, String> outcomes = new ConcurrentSkipListMap<>();

    private Crawler(InetSocketAddress site, int concurrency, int maxPages) {
        this.site = site;
        this.connections = new Semaphore(concurrency);
        this.maxPages = maxPages;
    }

    /** Crawls port 8080 of loopback, or the port given. */
    public static void main(String[] args) throws Exception {
        var site = new InetSocketAddress(
                InetAddress.getLoopbackAddress(), args.length > 0 ? Integer.parseInt(args[0]) : 8080);
        crawl(site, 8, 1_000).await().forEach((path, outcome) -> System.out.println(path + " " + outcome));
    }

    /** Returns a future of each page's HTTP status, or of why it could not be had, by path. */
    public static Future<Map<String, String>> crawl(InetSocketAddress site, int concurrency, int maxPages) {
        var crawler = new Crawler(site, concurrency, maxPages);
        return async(() -> {
            try (var scope = Scope.open()) {
                crawler.visit("/", scope);
                scope.join().await(); // this covers the visits that other visits fork
            }
            return crawler.outcomes;
        });
    }

    private void visit(String path, Scope scope) {
        if (!isNew(path)) return;
        scope.fork(() -> {
            try {
                Page page = RETRY.run(() -> {
                            try (var _ = connections.acquire().await()) {
                                return fetch(path).timeout(PAGE_LIMIT).await();
                            }
                        })
                        .await();
                outcomes.put(path, page.status);
                page.links.forEach(link -> visit(link, scope));
            } catch (IOException | TimeoutException failure) {
                outcomes.put(path, failure.toString());
            }
        });
    }

    private synchronized boolean isNew(String path) {
        return seen.size() < maxPages && seen.add(path);
    }

    private Future<Page> fetch(String path) {
        return async(() -> {
            try (var server = new BufferedStream(TcpStream.connect(site).await())) {
                server.writeString("GET " + path + " HTTP/1.0\r\nHost: " + site.getHostString() + ":" + site.getPort()
                                + "\r\n\r\n")
                        .await();
                server.flush().await();
                var status = STATUS.matcher(Objects.toString(server.readLine().await(), ""));
                if (!status.matches()) throw new ProtocolException("The answer is not HTTP");
                List<String> links = new ArrayList<>();
                int room = MAX_PAGE_CHARS; // links beyond it are not followed
                for (String line;
                        room > 0 && (line = server.readLine(MAX_PAGE_CHARS).await()) != null; ) {
                    room -= line.length() + 1;
                    LINK.matcher(line).results().forEach(link -> links.add(link.group(1)));
                }
                return new Page(status.group(1), links);
            }
        });
    }
}
