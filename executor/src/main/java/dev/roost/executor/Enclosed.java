package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/** A future that runs another in a region of its own. */
abstract class Enclosed<T extends @Nullable Object> implements Future<T>, Disposal {
    private final Future<T> inner;
    private @Nullable Context owner;
    private @Nullable Region region; // null before the first poll, during a poll and after the end

    Enclosed(Future<T> inner) {
        this.inner = inner;
    }

    abstract Region open(Context cx);

    /** Returns what to throw when the inner future has ended as cancelled. */
    Throwable translate(Cancelled cancelled, Region region, Context cx) {
        return cancelled;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public final Poll<T> poll(Context cx) throws Exception {
        Region current = region;
        if (owner == null) {
            owner = cx;
            current = open(cx);
        } else if (owner != cx || current == null) {
            throw Misuse.secondAwait();
        }
        region = null;
        try {
            Poll<T> poll = current.poll(inner);
            if (poll instanceof Poll.Pending) {
                region = current;
            }
            return poll;
        } catch (Cancelled cancelled) {
            throw Failures.rethrow(translate(cancelled, current, cx));
        }
    }

    @Override
    public final void discard(T value) {
        inner.discard(value);
    }

    @Override
    public final boolean needsDisposal() {
        return Disposal.isNeededBy(inner);
    }

    @Override
    public void describe(Description description) {
        description.awaits(inner);
    }
}
