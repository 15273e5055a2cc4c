package dev.roost.sync;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Resource;
import dev.roost.sync.Select.Clause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a select.
 *
 * <p>Operations take effect only in their own poll, so it tries them in turn, stops at the first that ends, and
 * withdraws the rest. The exception is an offer on a rendezvous channel, which a receiver may take at any time. The
 * {@link Claim} then keeps every other effect from happening, and the withdrawal finds the true winner.
 *
 * <p>A first pass only looks, so that a select with something ready joins no line and sets no timer. One that may not
 * wait joins no line at all, so nobody takes it for a waiting receiver.
 */
final class Selection<R extends @Nullable Object> extends Operation<R> {
    private final List<? extends Clause<? extends R>> clauses;
    private final @Nullable Claim claim;
    private final boolean fair;
    private @Nullable Future<?> @Nullable [] waiting; // by clause; null during the first pass
    private int start;
    private int winner = -1;
    private @Nullable Object value;
    private @Nullable Throwable failure;

    Selection(List<? extends Clause<? extends R>> clauses, boolean fair) {
        if (clauses.isEmpty()) {
            throw new IllegalArgumentException("A select with no clauses would never end. Give it at least one.");
        }
        this.clauses = clauses;
        this.fair = fair;
        this.claim = makesOffers() ? new Claim() : null;
    }

    private boolean makesOffers() {
        boolean offers = false;
        for (int i = 0; i < clauses.size(); i++) {
            if (clauses.get(i).choice instanceof Choice.Sending<?> sending
                    && sending.source().isRendezvous()) {
                refuseReceiveOn(sending.source());
                offers = true;
            }
        }
        return offers;
    }

    private void refuseReceiveOn(ChannelState<?> channel) {
        for (Clause<?> clause : clauses) {
            if (clause.choice instanceof Choice.Receiving receiving
                    && receiving.source().equals(channel)) {
                throw new IllegalArgumentException("A select cannot both send and receive on one rendezvous channel."
                        + " Use a channel for each direction.");
            }
        }
    }

    @Override
    protected Poll<R> attempt(Context cx) {
        if (waiting == null) {
            start = fair ? draw() : 0;
            if (look(cx)) {
                return winner < 0 ? Poll.pending() : finish();
            }
            waiting = new Future<?>[clauses.size()];
        }
        @Nullable Future<?>[] operations = waiting;
        boolean mayWait = mayWait();
        for (int step = 0; step < operations.length && winner < 0; step++) {
            Choice choice = clauses.get(at(step)).choice;
            if (choice instanceof Choice.Watching || (mayWait && choice instanceof Choice.Queued)) {
                advance(operations, at(step), cx);
            }
        }
        for (int index = 0; index < operations.length && winner < 0; index++) {
            if (clauses.get(index).choice instanceof Choice.Timer) {
                advance(operations, index, cx);
            }
        }
        return winner < 0 ? Poll.pending() : abandon();
    }

    private boolean mayWait() {
        for (int i = 0; i < clauses.size(); i++) {
            if (clauses.get(i).choice instanceof Choice.Timer(var limit) && !limit.isPositive()) {
                return false;
            }
        }
        return true;
    }

    private int at(int step) {
        int index = start + step;
        return index < clauses.size() ? index : index - clauses.size();
    }

    private int draw() {
        for (int i = 0; i < clauses.size(); i++) {
            if (clauses.get(i).choice instanceof Choice.Queued queued) {
                return queued.source().draw(clauses.size());
            }
        }
        return 0;
    }

    /** Makes the first pass. Returns true if it found a winner, or made an offer that must stand for a moment. */
    private boolean look(Context cx) {
        for (int step = 0; step < clauses.size() && winner < 0; step++) {
            int index = at(step);
            switch (clauses.get(index).choice) {
                case Choice.Sending<?> sending when claim != null && !mayWait() -> trySend(index, sending);
                case Choice.Sending<?> sending
                when claim != null && sending.source().awaitsOffer() -> {
                    waiting = new Future<?>[clauses.size()];
                    advance(waiting, index, cx);
                    cx.waker().wake(); // the receiver gets a turn before the other clauses do
                    return true;
                }
                case Choice.Queued queued -> look(index, queued.start(null));
                case Choice.Watching(var task) when task.isDone() -> advance(index, task.watch(), cx);
                case Choice.Watching _, Choice.Timer _ -> {}
            }
        }
        return winner >= 0;
    }

    private void look(int index, Waiter<?> waiter) {
        try {
            settle(index, waiter.tryComplete(null));
        } catch (Throwable thrown) {
            fail(index, thrown);
        }
    }

    /** An offer would be withdrawn before the receiver had run, so this leaves the item for it. */
    private <T> void trySend(int index, Choice.Sending<T> sending) {
        try {
            if (sending.source().trySend(sending.item())) {
                winner = index;
            }
        } catch (Throwable thrown) {
            fail(index, thrown);
        }
    }

    private void advance(@Nullable Future<?>[] operations, int index, Context cx) {
        Future<?> operation = operations[index];
        if (operation == null) {
            operation = switch (clauses.get(index).choice) {
                case Choice.Queued queued -> queued.start(claim);
                case Choice.Watching(var task) -> new Observer(task.watch(), cx.shielded());
                case Choice.Timer(var limit) -> new Observer(Async.sleep(limit), cx.shielded());
            };
            operations[index] = operation;
        }
        advance(index, operation, cx);
    }

    private void advance(int index, Future<?> operation, Context cx) {
        try {
            settle(index, operation instanceof Waiter<?> waiter ? waiter.tryComplete(cx.waker()) : operation.poll(cx));
        } catch (Throwable thrown) {
            fail(index, thrown);
        }
    }

    /** Withdraws all but the winner, and ends with the winner if there is one. */
    @Override
    protected Poll<R> abandon() {
        int chosen = winner;
        for (int index = 0; waiting != null && index < waiting.length; index++) {
            if (index != chosen && waiting[index] instanceof Waiter<?> waiter) {
                settle(index, waiter.withdraw());
            } else if (index != chosen && waiting[index] instanceof Observer observer) {
                observer.drop();
            }
        }
        return winner < 0 ? Poll.pending() : finish();
    }

    private void settle(int index, Poll<?> poll) {
        if (poll instanceof Poll.Ready<?> ready) {
            winner = index;
            value = ready.value();
            failure = null;
        }
    }

    private void fail(int index, Throwable thrown) {
        winner = index;
        failure = thrown;
    }

    private Poll<R> finish() {
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        try {
            return Poll.ready(clauses.get(winner).then.apply(value));
        } catch (Throwable thrown) {
            try (Resource _ = this::discardItem) {
                throw thrown;
            }
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void discard(R result) {
        try (Resource _ = this::discardItem) {
            if (result != value) {
                super.discard(result);
            }
        }
    }

    /** A received item belongs to nobody else, but the other clauses' values are shared. */
    @SuppressWarnings({"unchecked", "NullAway"}) // the default takes a value of any type
    private void discardItem() {
        if (clauses.get(winner).choice instanceof Choice.Receiving) {
            super.discard((R) value);
        }
    }

    @Override
    public void describe(Description description) {
        description.line("select");
        @Nullable Future<?>[] operations = waiting;
        for (int i = 0; operations != null && i < operations.length; i++) {
            description.awaits(operations[i]);
        }
    }

    /** A future of the core that has no effect, in a region of its own so that it can be dropped alone. */
    private record Observer(Future<?> future, Region region) implements Future<@Nullable Object> {
        @Override
        @SuppressWarnings("unchecked")
        public Poll<@Nullable Object> poll(Context cx) throws Exception {
            return region.poll((Future<@Nullable Object>) future);
        }

        @Override
        public void describe(Description description) {
            description.awaits(future);
        }

        void drop() {
            region.cancel();
            try {
                region.poll(cx -> {
                    future.poll(cx);
                    return Poll.ready(true); // one poll is all that a sleep or a watch needs
                });
            } catch (Cancelled | Exception _) {
                // A watched task's failure belongs to its scope.
            }
        }
    }
}
