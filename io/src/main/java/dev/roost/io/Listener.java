package dev.roost.io;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.BlockConsumer;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import org.jspecify.annotations.Nullable;

/**
 * A source of incoming connections.
 *
 * @param <S> the kind of stream that it accepts
 */
public interface Listener<S extends ByteStream> extends Resource {
    /**
     * Returns a future of the next connection, which the awaiter must close. Any number of accepts may be under way at
     * once, and each gets a connection of its own. If it is dropped, it has taken none.
     *
     * <p>It fails with {@link java.nio.channels.ClosedChannelException} once the listener is closed. Any other {@link
     * java.io.IOException}, such as for running out of descriptors, leaves the listener working and the client in its
     * queue: accept again after a pause.
     */
    @CheckReturnValue
    Future<S> accept();

    /** Like {@link #serve(ServeOptions, Future, BlockConsumer)}, with the defaults, until the listener is closed. */
    @CheckReturnValue
    default Future<@Nullable Void> serve(BlockConsumer<S> handler) {
        return serve(ServeOptions.defaults(), handler);
    }

    /** Like {@link #serve(ServeOptions, Future, BlockConsumer)}, until the listener is closed. */
    @CheckReturnValue
    default Future<@Nullable Void> serve(ServeOptions options, BlockConsumer<S> handler) {
        return serve(options, whenClosed(), handler);
    }

    /** Like {@link #serve(ServeOptions, Future, BlockConsumer)}, with the defaults. */
    @CheckReturnValue
    default Future<@Nullable Void> serve(Future<?> stop, BlockConsumer<S> handler) {
        return serve(ServeOptions.defaults(), stop, handler);
    }

    /**
     * Returns a future that runs {@code handler} in a task of its own for each connection, and then closes the
     * connection. A handler's failure goes to {@link ServeOptions#onFailure} and reaches no other. If accepting fails, as
     * when descriptors run out, it logs a warning and tries again after a pause that grows from 5 ms to 500 ms.
     *
     * <p>Once {@code stop} ends or the listener is closed, handlers get the grace period, and are then cancelled. If the
     * future is dropped or {@code stop} fails, they are cancelled at once. Either way it closes the listener first, and
     * ends only when every handler has.
     */
    @CheckReturnValue
    default Future<@Nullable Void> serve(ServeOptions options, Future<?> stop, BlockConsumer<S> handler) {
        return new AcceptLoop<>(this, options, requireNonNull(handler, "handler"))
                .runUntil(requireNonNull(stop, "stop"));
    }

    /** Returns a new future that ends once {@link #close()} has been called. Dropping it changes nothing. */
    @CheckReturnValue
    Future<@Nullable Void> whenClosed();

    /** Stops listening and frees the address, without waiting. Streams that were accepted stay open. */
    @Override
    void close();
}
