package dev.roost.tests.core;

import static dev.roost.executor.Async.async;

import dev.roost.executor.BlockFunction;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** Who opens a scope and waits in it. */
enum Waiter {
    BLOCK,
    PLATFORM_THREAD,
    VIRTUAL_THREAD;

    <T> T await(Roost roost, Future<T> future) throws Exception {
        return this == BLOCK ? roost.run(async(() -> future.await())) : onThread(roost, future::await);
    }

    /** Awaits {@code body} in a try statement that has opened a scope. */
    <T> T inScope(Roost roost, BlockFunction<Scope, T> body) throws Exception {
        if (this == BLOCK) {
            return roost.run(async(() -> {
                try (var scope = Scope.open()) {
                    return body.start(scope).await();
                }
            }));
        }
        return onThread(roost, () -> {
            try (var scope = Scope.open()) {
                return body.start(scope).await();
            }
        });
    }

    /** Like {@link #inScope}, for a supervised scope. */
    <T> T inSupervised(Roost roost, Consumer<Throwable> handler, BlockFunction<Scope, T> body) throws Exception {
        if (this == BLOCK) {
            return roost.run(async(() -> {
                try (var scope = Scope.supervised(handler)) {
                    return body.start(scope).await();
                }
            }));
        }
        return onThread(roost, () -> {
            try (var scope = Scope.supervised(handler)) {
                return body.start(scope).await();
            }
        });
    }

    private <T> T onThread(Roost roost, Callable<T> work) throws Exception {
        var result = new FutureTask<T>(() -> {
            try (var _ = roost.enter()) {
                return work.call();
            }
        });
        (this == VIRTUAL_THREAD ? Thread.ofVirtual() : Thread.ofPlatform().daemon()).start(result);
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw Failures.rethrow(e.getCause());
        }
    }
}
