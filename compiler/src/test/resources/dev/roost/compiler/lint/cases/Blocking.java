import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

class Blocking extends Service {
    CompletableFuture<String> stage;
    Semaphore semaphore;
    BlockingQueue<String> queue;

    Future<Void> wrong(List<CompletableFuture<String>> stages, CountDownLatch latch) {
        return async(() -> {
            Thread.sleep(1); // warning: blocking
            TimeUnit.SECONDS.sleep(1); // warning: blocking
            stage.get(); // warning: blocking
            semaphore.acquire(); // warning: blocking
            semaphore.tryAcquire(1, TimeUnit.SECONDS); // warning: blocking
            latch.await(); // warning: blocking
            queue.take(); // warning: blocking
            stages.forEach(CompletableFuture::join); // warning: blocking
        });
    }

    Future<Void> right(LinkedBlockingQueue<String> unbounded) throws Exception {
        Thread.sleep(1);
        return async(() -> {
            blocking(() -> Thread.sleep(1)).await();
            blocking(() -> stage.get()).await();
            new Thread(stage::join).start();
            semaphore.tryAcquire();
            queue.poll();
            unbounded.put("item");
            stage.getNow("");
            if (stage.isDone()) stage.join();
            var value = stage.isDone() ? stage.get() : String.join(",", "a", "b");
        });
    }

    @SuppressWarnings("roost:blocking")
    Future<Void> meant() {
        return async(() -> Thread.sleep(1));
    }
}
