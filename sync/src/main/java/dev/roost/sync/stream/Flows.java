package dev.roost.sync.stream;

import static java.util.Objects.requireNonNull;

import dev.roost.scope.Scope;
import java.util.concurrent.Callable;
import java.util.concurrent.Flow;

/** Bridges between streams and {@link Flow}, with back-pressure both ways. */
public final class Flows {
    private Flows() {}

    /** Like {@link #fromPublisher(Flow.Publisher, int)}, asking for up to 16 items ahead. */
    public static <T> AsyncStream<T> fromPublisher(Flow.Publisher<? extends T> publisher) {
        return fromPublisher(publisher, 16);
    }

    /**
     * Returns a stream that subscribes to {@code publisher} when it is first read, and asks for at most {@code prefetch}
     * items that it has not handed on. The publisher's error is thrown itself, after the items before it. Closing the
     * stream cancels the subscription. The consumer calls the publisher, which therefore must not block.
     *
     * @throws IllegalArgumentException if {@code prefetch} is less than 1
     */
    public static <T> AsyncStream<T> fromPublisher(Flow.Publisher<? extends T> publisher, int prefetch) {
        AsyncStream.requireAtLeast(1, prefetch, "The number of items to prefetch");
        return new AsyncStream<>(new Inflow<T>(requireNonNull(publisher, "publisher"), prefetch));
    }

    /**
     * Returns a publisher that gives each subscriber a new stream from {@code streams}, read by a task in {@code scope}.
     * The task reads one item ahead, so that the end needs no demand. It calls the subscriber, which therefore must not
     * block.
     *
     * <p>Cancelling a subscription closes its stream. If the scope is cancelled or closed, subscribers get an error. A
     * stream's failure goes to its subscriber alone. The task itself fails only with what nobody else can be told: an
     * exception from the subscriber, or from closing a cancelled stream.
     */
    public static <T> Flow.Publisher<T> toPublisher(Scope scope, Callable<AsyncStream<T>> streams) {
        requireNonNull(scope, "scope");
        requireNonNull(streams, "streams");
        return subscriber -> new Outflow<T>(requireNonNull(subscriber, "subscriber"), streams).start(scope);
    }
}
