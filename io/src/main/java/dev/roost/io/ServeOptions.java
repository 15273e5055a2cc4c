package dev.roost.io;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** The settings of {@link Listener#serve}. It is immutable: each method returns a changed copy. */
public final class ServeOptions {
    final int maxConnections;
    final Duration grace;
    final Consumer<Throwable> onFailure;

    private ServeOptions(int maxConnections, Duration grace, Consumer<Throwable> onFailure) {
        this.maxConnections = maxConnections;
        this.grace = grace;
        this.onFailure = onFailure;
    }

    /** Returns a limit of 10,000 connections, a grace period of 10 s, and failures logged as warnings. */
    public static ServeOptions defaults() {
        return new ServeOptions(10_000, Duration.ofSeconds(10), ServeOptions::log);
    }

    /** Limits the connections that are served at once. Further clients wait in the system's backlog. */
    public ServeOptions maxConnections(int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("The connection limit must be at least 1, but is " + limit);
        }
        return new ServeOptions(limit, grace, onFailure);
    }

    /** Sets how long handlers may go on after the server has stopped accepting, before they are cancelled. */
    public ServeOptions grace(Duration period) {
        if (period.isNegative()) {
            throw new IllegalArgumentException("The grace period cannot be negative, but is " + period);
        }
        return new ServeOptions(maxConnections, period, onFailure);
    }

    /** Gives each handler's failure to {@code observer}, which must not block. If it throws, the server fails. */
    public ServeOptions onFailure(Consumer<Throwable> observer) {
        return new ServeOptions(maxConnections, grace, requireNonNull(observer, "observer"));
    }

    private static void log(Throwable failure) {
        LoggerFactory.getLogger(ServeOptions.class).warn("A connection failed", failure);
    }
}
