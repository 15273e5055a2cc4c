package dev.roost.tests.random;

import java.io.Serial;

/** A failure that a program throws on purpose, and that must come out somewhere. */
final class Planted extends Exception {
    @Serial
    private static final long serialVersionUID = 1;

    volatile boolean seen;

    Planted() {
        super(null, null, true, false);
    }

    /** Marks those in {@code failure} and all that is suppressed on it. */
    static void markSeen(Throwable failure) {
        if (failure instanceof Planted planted) {
            planted.seen = true;
        }
        for (Throwable suppressed : failure.getSuppressed()) {
            markSeen(suppressed);
        }
    }
}
