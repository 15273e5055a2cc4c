package dev.roost.sync;

import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import org.jspecify.annotations.Nullable;

/**
 * An outcome that everyone who waits receives: the whole of a promise or an event.
 *
 * @param <T> the type of the value
 */
final class Signal<T extends @Nullable Object> extends Selectable {
    private final Line line = new Line();

    // Written under the guard. The failure comes first, so that a reader who sees an outcome sees it too.
    private @Nullable Throwable failure;
    private volatile @Nullable Poll<T> outcome;

    boolean isSet() {
        return outcome != null;
    }

    /** Sets the value, or the failure if there is one, unless an outcome is set already. */
    boolean set(Poll<T> value, @Nullable Throwable thrown) {
        lock();
        if (outcome != null) {
            unlock();
            return false;
        }
        failure = thrown;
        outcome = value;
        for (Waiter<?> waiter = line.first(); waiter != null; waiter = waiter.behind) {
            own(waiter).seen = value;
        }
        Waker[] wakers = line.callAll();
        unlock();
        Line.wake(wakers);
        return true;
    }

    void reset() {
        lock();
        outcome = null;
        unlock();
    }

    @SuppressWarnings("unchecked")
    private Wait own(Waiter<?> waiter) {
        return (Wait) waiter;
    }

    final class Wait extends Waiter<T> {
        private @Nullable Poll<T> seen; // guarded; what was set while this waited, which a reset does not take back

        @Override
        public void describe(Description description) {
            description.line("waiting for an event or promise");
        }

        @Override
        Poll<T> tryComplete(@Nullable Waker wake) {
            Poll<T> result = outcome;
            if (result == null) {
                lock();
                result = seen != null ? seen : outcome;
                if (result == null) {
                    line.join(this, wake);
                }
                unlock();
            }
            if (result != null && failure != null) {
                throw Failures.rethrow(failure);
            }
            return result != null ? result : Poll.pending();
        }

        @Override
        Poll<T> withdraw() {
            lock();
            line.leave(this);
            unlock();
            return Poll.pending();
        }

        @Override
        public void discard(T value) {
            // The value is shared, so it is not this waiter's to release.
        }
    }
}
