package dev.roost.testkit;

import dev.roost.executor.spi.ReactorProvider;
import java.util.Optional;

/** Where a test's sockets come from, as its clock and the check for leaks see it. */
interface Sockets extends ReactorProvider {
    /** Says which sockets are open, if any are. */
    Optional<String> describeOpen();

    /** Tells whether an event may come from outside the runtime at any moment of real time. */
    boolean mayHearFromOutside();

    /** Returns the virtual time of the next event that is under way, or {@link Long#MAX_VALUE}. */
    long nextEvent();
}
