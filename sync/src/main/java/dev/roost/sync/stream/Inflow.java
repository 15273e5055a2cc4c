package dev.roost.sync.stream;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.sync.Channel;
import dev.roost.sync.ChannelClosedException;
import dev.roost.sync.Promise;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * A source that subscribes to a publisher. Only the consumer calls the subscription, so those calls are serial.
 *
 * @param <T> the type of the items
 */
final class Inflow<T> extends Repeater<T> implements Flow.Subscriber<T> {
    private final Flow.Publisher<? extends T> publisher;
    private final int prefetch;
    private final Channel<T> items;

    /** Null if the stream ended before a subscription came. */
    private final Promise<Flow.@Nullable Subscription> subscription = new Promise<>();

    // Owned by the consumer.
    private boolean subscribed;
    private int unrequested;

    Inflow(Flow.Publisher<? extends T> publisher, int prefetch) {
        this.publisher = publisher;
        this.prefetch = prefetch;
        this.items = Channel.bounded(prefetch);
        this.unrequested = prefetch;
    }

    @Override
    Future<@Nullable T> next() {
        return Async.<@Nullable T>async(() -> {
            if (!subscribed) {
                subscribed = true;
                publisher.subscribe(this);
            }
            if (unrequested > prefetch / 2) {
                request(subscription.result().await());
            }
            try {
                T item = items.receiveOrNull().await();
                unrequested++;
                return item;
            } catch (ChannelClosedException e) {
                throw Failures.rethrow(requireNonNull(e.getCause()));
            }
        });
    }

    private void request(Flow.@Nullable Subscription from) {
        if (from != null && !items.isClosed()) {
            from.request(unrequested);
        }
        unrequested = 0;
    }

    @Override
    Future<@Nullable Void> release() {
        return Async.async(() -> {
            items.close();
            subscription.complete(null);
            Flow.Subscription current = subscription.result().await();
            if (current != null) {
                current.cancel();
            }
            for (T item = items.tryReceive(); item != null; item = items.tryReceive()) {
                discard(item);
            }
        });
    }

    @Override
    public void onSubscribe(Flow.Subscription offered) {
        if (!subscription.complete(requireNonNull(offered, "subscription"))) {
            offered.cancel();
        }
    }

    @Override
    public void onNext(T item) {
        try {
            if (items.trySend(item)) {
                return;
            }
            items.close(new IllegalStateException("The publisher sent more items than were requested: " + publisher));
        } catch (ChannelClosedException _) {
            // Items may still arrive for a while after cancel().
        }
        discard(item);
    }

    @Override
    public void onError(Throwable failure) {
        items.close(failure);
        subscription.complete(null);
    }

    @Override
    public void onComplete() {
        items.close();
        subscription.complete(null);
    }
}
