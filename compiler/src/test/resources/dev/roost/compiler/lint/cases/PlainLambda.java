import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Assertions;

class PlainLambda extends Service {
    Runnable stored;

    static <T> T retry(int times, Callable<T> work) throws Exception {
        return times > 0 ? retry(times - 1, work) : work.call();
    }

    static void inBackground(Runnable work) {
        new Thread(() -> work.run()).start();
    }

    static Future<Void> offload(Runnable work) {
        return blocking(work::run);
    }

    Future<Void> wrong(List<Future<String>> futures, ConcurrentHashMap<String, String> cache) {
        Supplier<String> madeOutside = () -> load().awaitUnchecked(); // error: lambda
        return async(() -> {
            futures.forEach(future -> future.awaitUnchecked()); // error: lambda
            futures.stream().map(Future::awaitUnchecked).toList(); // error: lambda
            cache.computeIfAbsent("key", _ -> load().awaitUnchecked()); // error: lambda
            futures.forEach(_ -> Optional.of(kept).ifPresent(Scope::close)); // error: lambda
            Callable<String> local = load()::await; // error: lambda
            local.call();
            madeOutside.get();
            retry(3, () -> load().await()); // error: lambda
            ((Runnable) () -> load().awaitUnchecked()).run(); // error: lambda
            local().call("bound", () -> load().await()); // error: lambda
        });
    }

    static TaskLocal<String> local() {
        return new TaskLocal<>();
    }

    Future<String> wrongWhoeverAwaits(List<Future<String>> futures) {
        return load().map(_ -> load().awaitUnchecked()) // error: lambda
                .map(_ -> futures.stream().map(Future::awaitUnchecked).toList().toString()) // error: lambda
                .recover(_ -> load().awaitUnchecked()); // error: lambda
    }

    Future<Runnable> right(List<Future<String>> futures, Executor executor, List<Runnable> later) throws Exception {
        futures.forEach(Future::awaitUnchecked);
        retry(3, () -> load().await());
        local().call("bound", () -> load().await());
        load().map(_ -> kept.fork(() -> load().await())).await();
        load().<Runnable>map(_ -> () -> load().awaitUnchecked()).await();
        Assertions.assertThrows(Exception.class, () -> load().await());
        return async(() -> {
            blocking(() -> load().await()).await();
            blocking(() -> futures.forEach(Future::awaitUnchecked)).await();
            new Thread(() -> load().awaitUnchecked()).start();
            Thread.ofVirtual().start(load()::awaitUnchecked);
            executor.execute(() -> load().awaitUnchecked());
            CompletableFuture.supplyAsync(load()::awaitUnchecked);
            inBackground(() -> load().awaitUnchecked());
            offload(() -> load().awaitUnchecked()).await();
            futures.forEach(future -> kept.fork(() -> future.await()));
            kept.fork((Block<String>) load()::await);
            Callable<String> local = load()::await;
            blocking(local).await();
            local.toString();
            Runnable queued = () -> load().awaitUnchecked();
            later.add(queued);
            Objects.requireNonNull(queued);
            stored = () -> load().awaitUnchecked();
            return () -> load().awaitUnchecked();
        });
    }
}
