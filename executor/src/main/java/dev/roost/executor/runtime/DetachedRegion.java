package dev.roost.executor.runtime;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/** {@link Region#detached}. */
final class DetachedRegion extends Anchor implements Region {
    private final Waker target;
    private @Nullable Future<?> windDown; // owned by whoever is polling

    @Nullable
    Future<?> polled; // a hint, for dumps

    DetachedRegion(Waker target, Node creator) {
        super(creator.root().owner(), creator.environment);
        this.target = target;
    }

    @Override
    public void wake() {
        ListenedRegion.wakeForeign(target);
    }

    @Override
    public boolean wasCancelled() {
        return cancelled;
    }

    @Override
    public <T extends @Nullable Object> Poll<T> poll(Future<T> future) throws Exception {
        Root host = Node.current().root();
        Node previous = host.active();
        host.activate(this);
        polled = future;
        refill(owner());
        try {
            return pollToEnd(future);
        } finally {
            host.activate(previous);
        }
    }

    @SuppressWarnings("unchecked")
    private <T extends @Nullable Object> Poll<T> pollToEnd(Future<T> future) throws Exception {
        if (windDown == null) {
            Object end;
            try {
                Poll<T> poll = drive(future);
                if (!(poll instanceof Poll.Ready) || !hasGroups()) {
                    return poll;
                }
                end = poll;
            } catch (Throwable thrown) {
                end = thrown;
            }
            windDown = new WindDown<>(this, future, end);
        }
        return drive((Future<T>) windDown);
    }
}
