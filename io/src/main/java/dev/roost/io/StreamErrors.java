package dev.roost.io;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;

/** The failures that every kind of stream reports alike. */
final class StreamErrors {
    /** How long closing waits for the peer to take what was held back. */
    static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);

    private StreamErrors() {}

    static IOException closed() {
        return new ClosedChannelException();
    }

    static IOException outputFinished() {
        return new IOException("Cannot write: this stream's output is finished");
    }

    static IOException unsent(Exception cause) {
        return new IOException(
                "Closed with bytes unsent: the peer did not take them within " + CLOSE_LIMIT.toSeconds()
                        + " s. To wait longer, await flush() before closing.",
                cause);
    }
}
