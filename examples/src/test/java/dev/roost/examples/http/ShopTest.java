package dev.roost.examples.http;

import static dev.roost.examples.Programs.exchange;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.examples.Programs;
import dev.roost.examples.Served;
import dev.roost.testkit.EachReactor;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShopTest {
    private final Shop patient = new Shop(ofSeconds(40));

    @EachReactor
    void answersPipelinedRequestsOnOneConnection() throws Exception {
        try (var server = new Served(patient::serve)) {
            String answer = exchange(
                    server.port(),
                    "GET /page HTTP/1.1\r\n\r\nPOST /nowhere HTTP/1.1\nContent-Length: 2\n\nhiHEAD / HTTP/1.1\r\nConnection: close\r\n\r\n");
            assertThat(answer)
                    .containsSubsequence("200 OK", "offers: done\norders: done\nuser: done\n", "404", "200 OK")
                    .endsWith("Connection: close\r\n\r\n");
        }
    }

    @EachReactor
    void aFailingChildCancelsTheRest() throws Exception {
        try (var server = new Served(patient::serve)) {
            assertThat(exchange(server.port(), "GET /page/failing?user=ada HTTP/1.1\r\n\r\n"))
                    .startsWith("HTTP/1.1 502")
                    .endsWith("offers: cancelled\norders: failed, the database is down\nuser: done\n");
        }
    }

    @EachReactor
    void anExpiredDeadlineCancelsTheRest() throws Exception {
        try (var server = new Served(new Shop(ofMillis(50))::serve)) {
            assertThat(exchange(server.port(), "GET /page/slow HTTP/1.1\r\n\r\n"))
                    .startsWith("HTTP/1.1 504")
                    .endsWith("offers: cancelled\norders: cancelled\nuser: done\n");
        }
    }

    @EachReactor
    void refusesBadRequestsWithTheReason() throws Exception {
        Map<String, String> reasons = Map.of(
                "hello\r\n",
                "GET / HTTP/1.1",
                "GET / HTTP/1.1\r\nno colon\r\n",
                "Name: value",
                "GET / HTTP/1.1\r\n" + "a: b\r\n".repeat(65),
                "at most 64 headers",
                "POST / HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n",
                "up to 1048576",
                "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n",
                "must be a number",
                "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n",
                "with Content-Length");
        try (var server = new Served(patient::serve)) {
            for (var bad : reasons.entrySet()) {
                assertThat(exchange(server.port(), bad.getKey()))
                        .startsWith("HTTP/1.1 400")
                        .contains(bad.getValue());
            }
        }
    }

    @EachReactor
    void servesCurlAndWrkWithoutErrors() throws Exception {
        try (var server = new Served(patient::serve)) {
            assertThat(Programs.run("curl", "-sSf", "--noproxy", "*", server.url("/page")))
                    .contains("orders: done");
            assertThat(Programs.run("wrk", "-t1", "-c32", "-d1", "--timeout", "30", server.url("/page")))
                    .contains("Requests/sec")
                    .doesNotContain("errors", "Non-2xx");
        }
    }

    @Test
    void theDemoPrintsEachFateAndNoWarningAndExits() throws Exception {
        String output = Programs.output(Programs.java(Demo.class));
        assertThat(output)
                .startsWith("Reactor: ")
                .containsSubsequence(
                        "GET /page ->",
                        "user: done",
                        "GET /page/failing ->",
                        "offers: cancelled",
                        "GET /page/slow -> 504")
                .doesNotContainIgnoringCase("warn");
    }
}
