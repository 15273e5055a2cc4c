package dev.roost.io;

import java.util.concurrent.atomic.AtomicBoolean;

/** Lets one operation at a time use a direction of a stream, and publishes that direction's state to the next. */
final class Direction implements AutoCloseable {
    private final AtomicBoolean busy = new AtomicBoolean();
    private final String operation;

    Direction(String operation) {
        this.operation = operation;
    }

    static IllegalStateException overlap(String operation) {
        return new IllegalStateException("Another " + operation
                + " is under way on this stream. Await it first, or give" + " each direction to one task.");
    }

    Direction enter() {
        if (!tryEnter()) {
            throw overlap(operation);
        }
        return this;
    }

    boolean tryEnter() {
        return busy.compareAndSet(false, true);
    }

    @Override
    public void close() {
        busy.setRelease(false);
    }
}
