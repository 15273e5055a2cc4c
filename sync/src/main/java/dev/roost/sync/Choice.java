package dev.roost.sync;

import dev.roost.scope.Task;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What one clause of a select waits for. */
sealed interface Choice {
    /** One of this package's own operations, which a select tries and withdraws directly. */
    sealed interface Queued extends Choice {
        Selectable source();

        Waiter<?> start(@Nullable Claim claim);
    }

    record Receiving(ChannelState<?> source, boolean nullAtEnd) implements Queued {
        @Override
        public Waiter<?> start(@Nullable Claim claim) {
            return source.new Receive(nullAtEnd, claim);
        }
    }

    record Sending<T>(ChannelState<T> source, T item) implements Queued {
        @Override
        public Waiter<?> start(@Nullable Claim claim) {
            return source.new Send(item, claim);
        }
    }

    record Listening(Broadcast.Subscription<?> subscription, boolean nullAtEnd) implements Queued {
        @Override
        public Selectable source() {
            return subscription.state;
        }

        @Override
        public Waiter<?> start(@Nullable Claim claim) {
            return subscription.receive(nullAtEnd, claim);
        }
    }

    record Signalled(Signal<?> source) implements Queued {
        @Override
        public Waiter<?> start(@Nullable Claim claim) {
            return source.new Wait();
        }
    }

    record Watching(Task<?> task) implements Choice {}

    record Timer(Duration limit) implements Choice {}
}
