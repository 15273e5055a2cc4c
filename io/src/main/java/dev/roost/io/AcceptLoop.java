package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.sleep;

import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.sync.Permit;
import dev.roost.sync.Semaphore;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@link Listener#serve}. */
final class AcceptLoop<S extends ByteStream> {
    private static final long FIRST_PAUSE_MILLIS = 5;
    private static final long MAX_PAUSE_MILLIS = 500;
    private static final Duration WARNING_INTERVAL = Duration.ofMinutes(1);

    // Found now, as setting up logging takes descriptors, and it is needed when there are none.
    private final Logger log = LoggerFactory.getLogger(Listener.class);
    private final Listener<S> listener;
    private final ServeOptions options;
    private final BlockConsumer<S> handler;
    private final Semaphore places;
    private @Nullable Long lastWarned; // owned by the accepting task

    AcceptLoop(Listener<S> listener, ServeOptions options, BlockConsumer<S> handler) {
        this.listener = listener;
        this.options = options;
        this.handler = handler;
        this.places = new Semaphore(options.maxConnections);
    }

    Future<@Nullable Void> runUntil(Future<?> stop) {
        return async(() -> {
            try (var connections = Scope.supervised(options.onFailure)) {
                try (listener) {
                    race(stop, listener.whenClosed(), acceptInto(connections)).await();
                }
                connections.drain(options.grace).await();
            }
        });
    }

    private Future<@Nullable Void> acceptInto(Scope connections) {
        return async(() -> {
            try {
                while (true) {
                    Permit place = places.acquire().await();
                    S client = accept().await();
                    connections.fork(() -> {
                        try (place;
                                client) {
                            handler.start(client).await();
                        }
                    });
                }
            } catch (ClosedChannelException _) {
                // Closing the listener is a way to stop.
            }
        });
    }

    /** A listener that is out of descriptors stays ready, so trying again at once would spin. */
    private Future<S> accept() {
        return async(() -> {
            for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
                try {
                    return listener.accept().await();
                } catch (ClosedChannelException e) {
                    throw e;
                } catch (IOException e) {
                    warn(e);
                    sleep(Duration.ofMillis(pause)).await();
                }
            }
        });
    }

    /** A server at the limit fails anew each time that a client leaves, which must not flood the log. */
    private void warn(IOException failure) {
        long now = Roost.current().nanoTime();
        if (lastWarned == null || now - lastWarned >= WARNING_INTERVAL.toNanos()) {
            lastWarned = now;
            log.warn("Cannot accept connections, and will keep trying: {}", failure.toString());
        }
    }
}
