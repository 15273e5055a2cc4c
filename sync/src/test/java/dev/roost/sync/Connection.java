package dev.roost.sync;

import dev.roost.executor.Async;
import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Future;

/** A value whose closing must wait, as a TLS stream's does. It counts how often it is discarded. */
final class Connection implements AsyncCloseable {
    int discards;

    @Override
    public Future<Void> closing() {
        return Async.ready(null);
    }

    @Override
    public void discard() {
        discards++;
    }
}
