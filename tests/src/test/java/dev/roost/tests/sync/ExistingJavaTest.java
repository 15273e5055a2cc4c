package dev.roost.tests.sync;

import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static java.net.http.HttpResponse.BodyHandlers.ofString;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.sync.Event;
import dev.roost.sync.Stages;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.h2.api.ErrorCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Timeouts stop real libraries. The clock stands still until the work is under way, so that they have work to stop. */
class ExistingJavaTest {
    private static final Duration LIMIT = Duration.ofMillis(50);
    private static final String ENDLESS =
            "select sum(a.x * b.x % 7) from system_range(1, 1000000000) a," + " system_range(1, 1000000000) b";

    private final AtomicLong clock = new AtomicLong();
    private final Roost roost = Roost.builder().workers(1).clock(clock::get).build();

    enum Call {
        SEND_ASYNC,
        BLOCKING_SEND
    }

    @AfterEach
    void closeRuntime() {
        roost.close();
    }

    private void passTheDeadline() {
        clock.addAndGet(LIMIT.multipliedBy(2).toNanos());
    }

    private static Future<HttpResponse<String>> get(Call call, HttpClient client, ServerSocket server)
            throws Exception {
        var uri =
                new URI("http", null, server.getInetAddress().getHostAddress(), server.getLocalPort(), "/", null, null);
        HttpRequest request = HttpRequest.newBuilder(uri).build();
        return switch (call) {
            case SEND_ASYNC -> Stages.owned(() -> client.sendAsync(request, ofString()));
            case BLOCKING_SEND -> blocking(() -> client.send(request, ofString()));
        };
    }

    private static BufferedReader readRequest(Socket peer) throws Exception {
        peer.setSoTimeout(30_000);
        var lines = new BufferedReader(new InputStreamReader(peer.getInputStream(), US_ASCII));
        assertThat(lines.lines().takeWhile(line -> !line.isEmpty()).toList()).startsWith("GET / HTTP/1.1");
        return lines;
    }

    @ParameterizedTest
    @EnumSource
    void aTimeoutClosesTheConnectionOfAnHttpRequestAndTheClientGoesOn(Call call) throws Exception {
        try (var _ = roost.enter();
                var server = new ServerSocket(0, 2, InetAddress.getLoopbackAddress());
                var client = HttpClient.newBuilder()
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .build();
                var scope = Scope.supervised(_ -> {})) {
            server.setSoTimeout(30_000);
            Task<?> stalled = scope.fork(get(call, client, server).timeout(LIMIT));
            try (Socket peer = server.accept()) {
                BufferedReader rest = readRequest(peer);
                passTheDeadline();
                assertThatThrownBy(stalled::await).isInstanceOf(TimeoutException.class);
                assertThat(rest.read()).as("the client hung up").isEqualTo(-1);
            }

            Task<HttpResponse<String>> answered =
                    scope.fork(get(call, client, server).timeout(LIMIT));
            try (Socket peer = server.accept()) {
                readRequest(peer);
                peer.getOutputStream().write("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok".getBytes(US_ASCII));
                assertThat(answered.await().body()).isEqualTo("ok");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTimeoutStopsAQueryAndTheConnectionGoesOn(boolean withinBlockingWork) throws Exception {
        var stoppedBy = new AtomicReference<SQLException>();
        try (var _ = roost.enter();
                Connection connection = DriverManager.getConnection("jdbc:h2:mem:timeout");
                Connection observer = DriverManager.getConnection("jdbc:h2:mem:timeout");
                Statement statement = connection.createStatement();
                var scope = Scope.supervised(_ -> {})) {
            Future<Boolean> query = blocking(
                    () -> {
                        try {
                            return statement.execute(ENDLESS);
                        } catch (SQLException e) {
                            stoppedBy.set(e);
                            throw e;
                        }
                    },
                    statement::cancel);
            Task<Boolean> task =
                    scope.fork((withinBlockingWork ? blocking(() -> query.await()) : query).timeout(LIMIT));
            await().until(() -> endlessQueries(observer) == 1);
            passTheDeadline();

            assertThatThrownBy(task::await).isInstanceOf(TimeoutException.class);
            assertThat(stoppedBy.get().getErrorCode()).isEqualTo(ErrorCode.STATEMENT_WAS_CANCELED);
            assertThat(endlessQueries(observer)).isZero();
            assertThat(endlessQueries(connection)).isZero();
        }
    }

    @Test
    void aQueryThatIsDroppedJustBeforeItStartsIsStoppedToo() throws Exception {
        var aboutToStart = new Event();
        var firstCancel = new Semaphore(0);
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
                Statement statement = connection.createStatement()) {
            Future<Boolean> query = blocking(
                    () -> {
                        aboutToStart.set();
                        firstCancel.acquireUninterruptibly();
                        return statement.execute(ENDLESS);
                    },
                    () -> {
                        statement.cancel();
                        firstCancel.release();
                    });
            assertThat(race(query, aboutToStart.whenSet().map(_ -> false)).await())
                    .isFalse();
        }
    }

    private static int endlessQueries(Connection connection) throws SQLException {
        String sql = "select count(*) from information_schema.sessions where executing_statement like 'select sum%'";
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getInt(1);
        }
    }
}
