package dev.roost.sync.stream;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.BlockConsumer;
import dev.roost.executor.BlockFunction;
import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import dev.roost.sync.Event;
import dev.roost.sync.Permit;
import dev.roost.sync.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Maps a stream's items in child tasks, which advance whether or not the consumer is reading. One more task reads the
 * input and forks them. An item holds a permit from before it is read until its result is handed on.
 *
 * @param <T> the type of the input's items
 * @param <R> the type of the results
 */
final class Prefetch<T, R> {
    private final AsyncStream<T> input;
    private final BlockFunction<? super T, ? extends R> function;
    private final boolean ordered;
    private final int limit;
    private final Semaphore permits;

    /** Jobs in the order of delivery. If that is the input's they enter when forked, and otherwise when done. */
    private final Channel<Job<R>> jobs = Channel.unbounded();

    private Prefetch(AsyncStream<T> input, int limit, boolean ordered, BlockFunction<? super T, ? extends R> function) {
        this.input = input;
        this.function = function;
        this.ordered = ordered;
        this.limit = limit;
        this.permits = new Semaphore(limit);
    }

    static <T, R> BlockConsumer<Emitter<R>> of(
            AsyncStream<T> input, int limit, boolean ordered, BlockFunction<? super T, ? extends R> function) {
        return out ->
                new Prefetch<T, R>(input, limit, ordered, function).emitAll(out).await();
    }

    private Future<@Nullable Void> emitAll(Emitter<R> out) {
        return Async.async(() -> {
            Job<R> job = null;
            try (var scope = Scope.open()) {
                scope.fork(feed(scope));
                while ((job = jobs.receiveOrNull().await()) != null) {
                    job.done.whenSet().await();
                    job.permit.close();
                    out.emit(requireNonNull(job.result)).await();
                    job = null;
                }
            } finally {
                for (job = job != null ? job : jobs.tryReceive(); job != null; job = jobs.tryReceive()) {
                    Source.discard(job.result);
                }
            }
        });
    }

    private Future<@Nullable Void> feed(Scope scope) {
        return Async.async(() -> {
            while (true) {
                Permit permit = permits.acquire().await();
                T item = input.next().await();
                if (item == null) {
                    permit.close();
                    break;
                }
                var job = new Job<R>(permit);
                if (ordered) {
                    jobs.trySend(job);
                }
                scope.fork(run(job, item));
            }
            permits.acquire(limit).await().close();
            jobs.close();
        });
    }

    private Future<@Nullable Void> run(Job<R> job, T item) {
        return Async.async(() -> {
            job.result = requireNonNull(function.start(item).await(), AsyncStream.NULL_ITEM);
            job.done.set();
            if (!ordered) {
                jobs.trySend(job);
            }
        });
    }

    private static final class Job<R> {
        private final Permit permit;
        private final Event done = new Event();
        private @Nullable R result; // published by done, or by the scope's closing

        Job(Permit permit) {
            this.permit = permit;
        }
    }
}
