package dev.roost.examples.handler;

import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.roost.examples.Served;
import dev.roost.examples.http.HttpServer;
import dev.roost.examples.http.Response;
import java.net.URI;
import java.net.http.HttpClient;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

class DashboardTest {
    private final JdbcDataSource database = new JdbcDataSource();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<String> lines = new CopyOnWriteArrayList<>();
    private final Logger logger = (Logger) LoggerFactory.getLogger(Dashboard.class);
    private final AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            lines.add(event.getMDCPropertyMap().get("trace") + " " + event.getMessage());
        }
    };
    private Connection keeper;

    @BeforeEach
    void open() throws SQLException {
        database.setURL("jdbc:h2:mem:dashboard");
        keeper = database.getConnection();
        appender.start();
        logger.addAppender(appender);
    }

    @AfterEach
    void close() throws SQLException {
        logger.detachAppender(appender);
        http.shutdownNow();
        keeper.close();
    }

    @Test
    void hedgesAStuckRequestAndKeepsTheTraceId() throws Exception {
        execute("create table payments(customer bigint, amount bigint); insert into payments values (7, 30), (7, 12)");
        var requests = new AtomicInteger();
        try (var offers = new Served(listener -> HttpServer.serve(listener, request -> {
            if (requests.incrementAndGet() == 1) sleep(ofHours(1)).await();
            return Response.ok("for " + request.target());
        }))) {
            var view = new Dashboard(database, http, URI.create(offers.url("/"))).handle("abc", 7, ofSeconds(50));

            assertThat(view).isEqualTo(new Dashboard.View(42, "for /7"));
            assertThat(lines)
                    .containsExactlyInAnyOrder(
                            "abc Querying the balance", "abc Asking for an offer", "abc Asking for an offer");
            assertThat(MDC.get("trace")).isNull();
        }
    }

    @Test
    void theDeadlineStopsAnEndlessQueryAndFreesItsConnection() throws Exception {
        execute("create view payments as select mod(x, 10) customer, x amount from system_range(1, 1000000000000)");
        try (var offers = new Served(listener -> HttpServer.serve(listener, _ -> Response.ok("")))) {
            var dashboard = new Dashboard(database, http, URI.create(offers.url("/")));

            assertThatThrownBy(() -> dashboard.handle("abc", 7, ofMillis(500))).isInstanceOf(TimeoutException.class);

            try (var query = keeper.createStatement();
                    var sessions = query.executeQuery("select count(*) from information_schema.sessions")) {
                assertThat(sessions.next()).isTrue();
                assertThat(sessions.getInt(1)).isOne();
            }
        }
    }

    private void execute(String sql) throws SQLException {
        try (var statement = keeper.createStatement()) {
            statement.execute(sql);
        }
    }
}
