package dev.roost.io;

import java.io.IOException;
import java.io.Serial;

/** A line, a frame or a child's output was longer than the limit set for it. */
public final class LimitExceededException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    LimitExceededException(String what, int limit) {
        super(what + " exceeds the limit of " + limit + " bytes. If that is expected, pass a higher limit.");
    }

    static int checkLimit(int limit) {
        if (limit < 0 || limit > 1 << 30) {
            throw new IllegalArgumentException("A size must be from 0 bytes to 1 GiB, but is " + limit);
        }
        return limit;
    }
}
