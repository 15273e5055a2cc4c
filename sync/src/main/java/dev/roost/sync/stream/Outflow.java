package dev.roost.sync.stream;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import dev.roost.sync.Event;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The task that feeds one subscriber. It makes every call to the subscriber, so those are serial and never recursive.
 *
 * @param <T> the type of the items
 */
final class Outflow<T> {
    private final Flow.Subscriber<? super T> subscriber;
    private final Callable<AsyncStream<T>> streams;
    private final Demand demand = new Demand();

    // Owned by the task.
    private long sent;
    private @Nullable Throwable failure;

    Outflow(Flow.Subscriber<? super T> subscriber, Callable<AsyncStream<T>> streams) {
        this.subscriber = subscriber;
        this.streams = streams;
    }

    void start(Scope scope) {
        try {
            scope.fork(run());
        } catch (IllegalStateException closed) {
            subscriber.onSubscribe(demand);
            subscriber.onError(closed);
        }
    }

    private Future<@Nullable Void> run() {
        return Async.async(() -> {
            subscriber.onSubscribe(demand);
            boolean cancelled = false;
            try {
                Async.<@Nullable Void>race(demand.stopped.whenSet(), pump()).await();
            } catch (Cancelled _) {
                cancelled = true;
            }
            finish(cancelled);
        });
    }

    private void finish(boolean cancelled) {
        if (demand.stopped.isSet()) {
            if (demand.fault != null) {
                subscriber.onError(demand.fault);
            }
            if (failure != null) {
                throw Failures.rethrow(failure);
            }
        } else if (failure != null) {
            subscriber.onError(failure);
        } else if (cancelled) {
            subscriber.onError(new CancellationException("The publisher's scope was cancelled"));
        } else {
            subscriber.onComplete();
        }
    }

    /** Keeps its failure in a field, where losing the race cannot hide it. */
    private Future<@Nullable Void> pump() {
        return Async.async(() -> {
            try (AsyncStream<T> stream = streams.call()) {
                for (T item = stream.next().await();
                        item != null;
                        item = stream.next().await()) {
                    if (!deliver(item).await()) {
                        return;
                    }
                }
            } catch (Throwable thrown) {
                failure = Failures.real(thrown);
                if (failure == null) {
                    throw thrown;
                }
            }
        });
    }

    /** Waits for demand and sends the item, unless the subscription has stopped. */
    private Future<Boolean> deliver(T item) {
        return Async.async(() -> {
            boolean wanted = false;
            try {
                while (sent == demand.total.get()) {
                    demand.grown.whenSet().await();
                    demand.grown.reset();
                }
                wanted = !demand.stopped.isSet();
            } finally {
                if (!wanted) {
                    Source.discard(item);
                }
            }
            if (wanted) {
                send(item);
            }
            return wanted;
        });
    }

    private void send(T item) {
        sent++;
        try {
            subscriber.onNext(item);
        } catch (Throwable thrown) {
            demand.cancel();
            throw thrown;
        }
    }

    /** The subscriber's handle. It does not refer to the subscriber, which is let go when the task ends. */
    private static final class Demand implements Flow.Subscription {
        private final AtomicLong total = new AtomicLong();
        private final Event grown = new Event();
        private final Event stopped = new Event();
        private volatile @Nullable Exception fault;

        @Override
        public void request(long count) {
            if (count > 0) {
                total.accumulateAndGet(count, (sum, more) -> sum + Math.min(more, Long.MAX_VALUE - sum));
                grown.set();
            } else if (!stopped.isSet()) {
                fault = new IllegalArgumentException("A non-positive subscription request breaks rule 3.9: " + count);
                stopped.set();
            }
        }

        @Override
        public void cancel() {
            stopped.set();
        }
    }
}
