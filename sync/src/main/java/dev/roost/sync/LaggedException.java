package dev.roost.sync;

import java.io.Serial;

/** Tells a subscriber that it fell behind a {@link Broadcast}. Its next receive gets the oldest item that is left. */
public final class LaggedException extends Exception {
    @Serial
    private static final long serialVersionUID = 1;

    /** The number of items skipped. */
    private final long missed;

    LaggedException(long missed) {
        super("This subscriber fell behind and missed " + missed
                + " items. Receive again to go on, or give the broadcast a larger capacity.");
        this.missed = missed;
    }

    /** Returns the number of items that the subscriber will never see. */
    public long missed() {
        return missed;
    }
}
