package dev.roost.sync.stream;

import dev.roost.executor.Async;
import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import dev.roost.scope.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A source that runs an emitting block.
 *
 * <p>The consumer polls the block inline, in a detached region, so an item costs no task switch and neither side's
 * cancellation reaches the other. A consumer may stop waiting while the block is between two items, perhaps holding a
 * lock or a turn that others need. A stand-in task then drives the block on to its next item. The stand-in owns the
 * fields below from its fork until the consumer has seen it end.
 *
 * @param <T> the type of the items
 */
final class Producer<T> extends Source<T> {
    private final BlockConsumer<Emitter<T>> block;
    private final List<? extends AsyncStream<?>> inputs;
    private final Emitter<T> emitter = new Emitter<>(this::wakeDriver);
    private @Nullable Detached body; // set before the block starts
    private boolean bodyEnded;
    private @Nullable Throwable failure;

    // Owned by the consumer at all times.
    private boolean betweenItems;
    private boolean stopping;
    private @Nullable Detached standIn;

    /** Closing this closes {@code inputs} too, after the block has ended and even if it never started. */
    Producer(BlockConsumer<Emitter<T>> block, List<? extends AsyncStream<?>> inputs) {
        this.block = block;
        this.inputs = inputs;
    }

    @Override
    public @Nullable T pull(Context cx) {
        if (betweenItems && cx.isCancelled()) {
            betweenItems = false;
            leaveToStandIn(cx.waker());
        } else if (ended || !cx.checkpoint()) {
            return null;
        }
        cx.throwIfCancelled();
        return step(cx.waker());
    }

    /** Does what {@link #pull} does, for a consumer that has no context. */
    @Nullable
    T step(Waker waker) {
        betweenItems = !standInHasEnded(waker) || !advance(waker);
        if (betweenItems) {
            return null;
        }
        T item = emitter.take();
        if (item == null) {
            ended = true;
            if (failure instanceof Cancelled cancelled) {
                Throwable real = Failures.real(cancelled);
                failure = real != null ? real : new CancellationException("The stream's producer was cancelled");
            }
            throwFailure();
        }
        return item;
    }

    /** Drives the block, and tells whether it has emitted or ended. */
    private boolean advance(Waker waker) {
        if (!emitter.hasItem()) {
            pollBody(waker);
            emitter.fillFromQueue();
        }
        return bodyEnded || emitter.hasItem();
    }

    private void pollBody(Waker waker) {
        if (bodyEnded) {
            return;
        }
        try {
            if (body == null) {
                body = new Detached(new Body(block.start(emitter)));
            }
            bodyEnded = body.poll(waker);
        } catch (Throwable thrown) {
            bodyEnded = true;
            failure = thrown;
        }
        if (bodyEnded) {
            emitter.end();
        }
    }

    private void wakeDriver() {
        if (body != null) {
            body.wake();
        }
    }

    private void leaveToStandIn(Waker waker) {
        if (standIn == null) {
            standIn = new Detached(Async.async(() -> {
                try (var scope = Scope.open()) {
                    scope.fork(new Until(this::advance));
                    scope.join().await();
                }
            }));
            standInHasEnded(waker);
        }
    }

    private boolean standInHasEnded(Waker waker) {
        try {
            if (standIn != null && !standIn.poll(waker)) {
                return false;
            }
        } catch (Cancelled | Exception _) {
            // It was stopped, or its runtime is closing. It keeps the block's failure in a field, so none is lost.
        }
        standIn = null;
        return true;
    }

    /** Drops the block, and tells whether it has ended. If it failed, and no pull has said so, this throws. */
    boolean stop(Waker waker) {
        if (!stopping) {
            stopping = true;
            if (standIn != null) {
                standIn.cancel();
            }
            if (body != null) {
                body.cancel();
            }
            emitter.close();
        }
        if (!standInHasEnded(waker)) {
            return false;
        }
        if (body != null) {
            pollBody(waker);
            if (!bodyEnded) {
                return false;
            }
        }
        discard(emitter.take());
        failure = failure == null ? null : Failures.real(failure);
        throwFailure();
        return true;
    }

    private void throwFailure() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw Failures.rethrow(thrown);
        }
    }

    @Override
    Future<@Nullable Void> release() {
        List<Future<@Nullable Void>> steps = new ArrayList<>();
        steps.add(new Until(this::stop));
        inputs.forEach(input -> steps.add(input.closing()));
        return Async.async(() -> {
            Throwable first = null;
            for (Future<@Nullable Void> step : steps) {
                try {
                    step.await();
                } catch (Throwable thrown) {
                    first = Failures.combine(first, thrown);
                }
            }
            if (first != null) {
                throw Failures.rethrow(first);
            }
        });
    }

    @Override
    @Nullable
    Future<?> awaited() {
        Detached current = body;
        return current == null ? null : current.future;
    }

    private record Until(Predicate<Waker> done) implements Future<@Nullable Void> {
        @Override
        public Poll<@Nullable Void> poll(Context cx) {
            return done.test(cx.waker()) ? Poll.done() : Poll.<@Nullable Void>pending();
        }
    }

    /** The block, with a first step that tells the emitter how to recognise it. */
    private final class Body implements Future<@Nullable Void> {
        private final Future<@Nullable Void> machine;
        private boolean started;

        Body(Future<@Nullable Void> machine) {
            this.machine = machine;
        }

        @Override
        public Poll<@Nullable Void> poll(Context cx) throws Exception {
            if (!started) {
                started = true;
                emitter.open(cx.waker());
            }
            return machine.poll(cx);
        }

        @Override
        public void describe(Description description) {
            description.awaits(machine);
        }
    }
}
