package dev.roost.sync;

import dev.roost.executor.Poll;
import java.io.Serial;
import org.jspecify.annotations.Nullable;

/** Thrown by a send to a closed channel, or a receive from a closed and empty one. Its cause is the closer's, if any. */
public final class ChannelClosedException extends IllegalStateException {
    @Serial
    private static final long serialVersionUID = 1;

    ChannelClosedException(@Nullable Throwable cause) {
        super(cause == null ? "The channel is closed" : "The channel was closed by " + cause, cause);
    }

    /** Ends a receive that has found its channel closed and empty. */
    static <T> Poll<@Nullable T> atEnd(boolean nullAtEnd, @Nullable Throwable cause) {
        if (nullAtEnd && cause == null) {
            return Poll.<@Nullable T>ready(null);
        }
        throw new ChannelClosedException(cause);
    }
}
