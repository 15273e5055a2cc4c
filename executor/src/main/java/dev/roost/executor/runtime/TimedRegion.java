package dev.roost.executor.runtime;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.scheduler.Timer;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A region that cancels itself at a deadline. It sets a timer only if its future has to wait. */
final class TimedRegion extends Subregion {
    private final long deadline;
    private @Nullable Timer timer; // owned by whoever is polling
    private boolean ended; // likewise, and a hint to others

    TimedRegion(Node parent, Duration limit) {
        super(parent, false);
        deadline = root().owner().scheduler.deadlineAfter(limit);
        if (!limit.isPositive()) {
            root().anyCancelled = true;
            cancelled = true;
        }
    }

    /** Implements {@link Async#timeLeft} for code in {@code node}. */
    static Optional<Duration> timeLeft(Node node) {
        long nearest = Long.MAX_VALUE;
        for (Node above = node; above != null && !above.isShield(); above = above.enclosing()) {
            if (above instanceof TimedRegion timed && !timed.ended) {
                nearest = Math.min(nearest, timed.deadline);
            }
        }
        return nearest == Long.MAX_VALUE
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(
                        Math.max(0, nearest - node.root().owner().scheduler.now())));
    }

    @Override
    public <T extends @Nullable Object> Poll<T> poll(Future<T> future) throws Exception {
        boolean pending = false;
        try {
            Poll<T> poll = super.poll(future);
            pending = !(poll instanceof Poll.Ready);
            if (pending && timer == null && !cancelled) {
                setTimer();
            }
            return poll;
        } finally {
            if (!pending) {
                ended = true;
                if (timer != null) {
                    timer.cancel();
                }
            }
        }
    }

    private void setTimer() {
        timer = new Timer() {
            @Override
            protected void fire() {
                TimedRegion.this.cancel();
            }
        };
        try {
            root().owner().scheduler.schedule(timer, deadline);
        } catch (IllegalStateException runtimeClosed) {
            root().cancel(); // the future has started, so it must be dropped and not just left
        }
    }
}
