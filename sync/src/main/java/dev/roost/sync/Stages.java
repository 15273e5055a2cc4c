package dev.roost.sync;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import dev.roost.scope.Task;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Bridges to and from {@link CompletionStage}. A stage's failure is thrown itself, without its wrapper. */
public final class Stages {
    private Stages() {}

    /**
     * Returns a future that calls {@code start} on its first poll, and owns the stage that it gets. Dropping it calls
     * {@code cancel(true)} on the stage. Whether that stops the work is up to the stage, as is when: {@code HttpClient}
     * aborts the request, while {@code supplyAsync} runs on. If the stage has completed first, its result is delivered.
     *
     * {@snippet :
     * var response = Stages.owned(() -> client.sendAsync(request, ofString())).timeout(ofSeconds(2)).await();
     * }
     */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> owned(Callable<? extends CompletionStage<T>> start) {
        return new Waiting<T>(requireNonNull(start, "start"), true);
    }

    /** Returns a future of a stage that others use too. Dropping it only stops the waiting. */
    @CheckReturnValue
    public static <T extends @Nullable Object> Future<T> shared(CompletionStage<T> stage) {
        requireNonNull(stage, "stage");
        return new Waiting<T>(() -> stage, false);
    }

    /**
     * Returns a view of {@code task} for code that expects a {@link CompletableFuture}. Cancelling either cancels the
     * other. It is completed on a virtual thread, so its dependents may block. The task still belongs to its scope.
     */
    public static <T extends @Nullable Object> CompletableFuture<T> toCompletableFuture(Task<T> task) {
        Future<T> watch = task.watch();
        var view = new CompletableFuture<T>();
        var _ = view.whenComplete((_, _) -> {
            if (view.isCancelled()) {
                task.cancel();
            }
        });
        Thread.ofVirtual().name("roost-completable-future").start(() -> {
            try {
                view.complete(watch.await());
            } catch (Throwable thrown) {
                view.completeExceptionally(thrown);
            }
        });
        return view;
    }

    private static final class Waiting<T extends @Nullable Object> extends Operation<T> {
        private final Callable<? extends CompletionStage<T>> start;
        private final boolean owned;
        private final CompletableFuture<Object> dropped = new CompletableFuture<>();
        private @Nullable CompletableFuture<T> stage;

        Waiting(Callable<? extends CompletionStage<T>> start, boolean owned) {
            this.start = start;
            this.owned = owned;
        }

        @Override
        public void describe(Description description) {
            description.line("waiting for a CompletionStage");
        }

        @Override
        protected Poll<T> attempt(Context cx) throws Exception {
            if (stage == null) {
                stage = requireNonNull(start.call(), "The stage is null").toCompletableFuture();
                if (!stage.isDone()) {
                    // A callback cannot be removed from a stage, but anyOf removes its own once either input is done.
                    Waker waker = cx.waker();
                    var _ = CompletableFuture.anyOf(stage, dropped).whenComplete((_, _) -> waker.wake());
                }
            }
            return stage.isDone() ? result(stage) : Poll.pending();
        }

        @Override
        protected Poll<T> abandon() {
            dropped.complete(this);
            if (!owned || stage == null || stage.cancel(true) || !stage.isDone()) {
                return Poll.pending();
            }
            return failure(stage) instanceof CancellationException ? Poll.pending() : result(stage);
        }

        @Override
        public void discard(T value) {
            if (owned) {
                super.discard(value);
            }
        }

        private Poll<T> result(CompletableFuture<T> done) {
            Throwable failure = failure(done);
            if (failure != null) {
                throw Failures.rethrow(failure);
            }
            return Poll.ready(done.join());
        }

        private static @Nullable Throwable failure(CompletableFuture<?> done) {
            Throwable thrown = done.handle((_, failure) -> failure).join();
            return thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        }
    }
}
