package dev.roost.examples.kv;

import static dev.roost.examples.Programs.exchange;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roost.examples.Programs;
import dev.roost.examples.Served;
import dev.roost.testkit.AsyncTest;
import dev.roost.testkit.EachReactor;
import dev.roost.testkit.VirtualTime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

class KeyValueServerTest {
    @EachReactor
    @SuppressWarnings("StringConcatToTextBlock")
    void answersPipelinedCommandsInOrderAndKeepsAnyBytes() throws Exception {
        try (var server = new Served(KeyValueServer::serve)) {
            String set = "*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$4\r\n\u00ff\r\n\0\r\n";
            assertThat(exchange(server.port(), "PING\n" + set + "get k\r\n\r\nDEL k other\r\nGET k\r\nGET\r\nNOPE\r\n"))
                    .isEqualTo("+PONG\r\n+OK\r\n$4\r\n\u00ff\r\n\0\r\n:1\r\n$-1\r\n"
                            + "-ERR wrong number of arguments for 'GET'\r\n-ERR unknown command 'NOPE'\r\n");
        }
    }

    @EachReactor
    void refusesAnOversizedCommandBeforeItArrives() throws Exception {
        try (var server = new Served(KeyValueServer::serve)) {
            assertThat(exchange(server.port(), "*1\r\n$999999999\r\n")).startsWith("-ERR Protocol error: expected $");
        }
    }

    @AsyncTest
    void keysExpire(VirtualTime time) {
        var store = new Store();
        store.set("k", "v", ofSeconds(10).toNanos());
        time.advance(ofSeconds(9));
        store.sweep();
        assertThat(store.get("k")).isEqualTo("v");
        time.advance(ofSeconds(1));
        assertThat(store.get("k")).isNull();
    }

    @EachReactor
    void cutsOffASubscriberThatNeverReads() throws Exception {
        try (var server = new Served(KeyValueServer::serve);
                var subscriber = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            subscriber.getOutputStream().write("SUBSCRIBE news\r\n".getBytes(UTF_8));
            assertThat(subscriber.getInputStream().read()).isEqualTo('*');
            String burst = ("PUBLISH news " + "x".repeat(60_000) + "\r\n").repeat(100);
            await().atMost(ofSeconds(30))
                    .until(() -> exchange(server.port(), burst).endsWith(":0\r\n"));
        }
    }

    @EachReactor
    void aSubscriberOutlastsABurstOfSmallMessages() throws Exception {
        try (var server = new Served(KeyValueServer::serve);
                var subscriber = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            subscriber.getOutputStream().write("SUBSCRIBE news\r\n".getBytes(UTF_8));
            assertReceives(subscriber, Resp.push("subscribe", "news", Resp.number(1)));
            assertThat(exchange(server.port(), "PUBLISH news hi\r\n".repeat(10_000)))
                    .isEqualTo(":1\r\n".repeat(10_000));
            assertReceives(
                    subscriber, Resp.push("message", "news", Resp.string("hi")).repeat(10_000));
        }
    }

    private static void assertReceives(Socket client, String expected) throws IOException {
        assertThat(client.getInputStream().readNBytes(expected.length()))
                .asString(UTF_8)
                .isEqualTo(expected);
    }

    @EachReactor
    void worksWithRedisCli() throws Exception {
        try (var server = new Served(KeyValueServer::serve)) {
            String port = Integer.toString(server.port());
            assertThat(Programs.run("redis-cli", "-p", port, "SET", "k", "two words", "EX", "1000"))
                    .isEqualTo("OK\n");
            assertThat(Programs.run("redis-cli", "-p", port, "GET", "k")).isEqualTo("two words\n");
            assertThat(Programs.run("redis-cli", "-p", port, "ECHO", "pipe mode ends with this"))
                    .isEqualTo("pipe mode ends with this\n");
            Process subscriber = Programs.start("redis-cli", "-p", port, "SUBSCRIBE", "news");
            try {
                assertThat(subscriber.inputReader().lines().limit(3)).containsExactly("subscribe", "news", "1");
                assertThat(Programs.run("redis-cli", "-p", port, "PUBLISH", "news", "hello"))
                        .isEqualTo("1\n");
                assertThat(subscriber.inputReader().lines().limit(3)).containsExactly("message", "news", "hello");
            } finally {
                subscriber.destroyForcibly().waitFor();
            }
        }
    }

    @EachReactor
    void worksWithRedisBenchmark() throws Exception {
        try (var server = new Served(KeyValueServer::serve)) {
            String port = Integer.toString(server.port());
            assertThat(Programs.run(
                            "redis-benchmark", "-p", port, "-t", "ping,set,get", "-n", "5000", "-P", "16", "--csv"))
                    .contains("\"PING_INLINE\"", "\"SET\"", "\"GET\"")
                    .doesNotContain("Error from server");
        }
    }
}
