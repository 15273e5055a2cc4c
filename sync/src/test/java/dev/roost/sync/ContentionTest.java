package dev.roost.sync;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.sync.Select.onReceive;
import static dev.roost.sync.Select.onSend;
import static dev.roost.sync.Select.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.BlockFunction;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.sync.stream.AsyncStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same invariants as in {@link RandomCancellationTest}, on threads that really run at once. */
class ContentionTest {
    private final Roost roost = Roost.builder().workers(4).build();
    private final Resource entered = roost.enter();
    private final AtomicInteger numbers = new AtomicInteger();
    private final Queue<Integer> sent = new ConcurrentLinkedQueue<>();
    private final Queue<Integer> received = new ConcurrentLinkedQueue<>();

    @AfterEach
    void closeRuntime() {
        entered.close();
        roost.close();
    }

    /** Repeats an operation in each of some tasks, which are cancelled at random and replaced, until it is enough. */
    private static void churn(List<Supplier<Future<?>>> operations, Supplier<Boolean> enough) throws Exception {
        var random = new Random(1);
        Roost.current().run(async(() -> {
            try (var scope = Scope.open()) {
                List<Task<?>> tasks = new ArrayList<>();
                operations.forEach(operation -> tasks.add(scope.fork(forever(operation))));
                while (!enough.get()) {
                    int victim = random.nextInt(tasks.size());
                    tasks.set(victim, scope.fork(forever(operations.get(victim))))
                            .cancel();
                    yieldNow().await();
                }
            }
        }));
    }

    private static Future<Void> forever(Supplier<Future<?>> operation) {
        return async(() -> {
            while (true) {
                operation.get().await();
            }
        });
    }

    private Select.Clause<Boolean> sending(Channel<Integer> channel) {
        int item = numbers.incrementAndGet();
        return onSend(channel, item, () -> sent.add(item));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 16})
    void everyItemIsDeliveredOnceOrStaysInItsChannel(int capacity) throws Exception {
        Channel<Integer> a = Channel.bounded(capacity);
        Channel<Integer> b = Channel.bounded(capacity);
        churn(
                List.of(
                        () -> {
                            int item = numbers.incrementAndGet();
                            return a.send(item).map(_ -> sent.add(item));
                        },
                        () -> select(sending(a), sending(b)),
                        () -> select(sending(a), onReceive(b, received::add)),
                        () -> select(sending(b), onReceive(a, received::add)),
                        () -> race(a.receive(), b.receive()).map(received::add),
                        () -> b.receive().map(received::add)),
                () -> numbers.get() > 60_000);
        for (Channel<Integer> channel : List.of(a, b)) {
            channel.close();
            received.addAll(AsyncStream.from(channel).toList().await());
        }
        assertThat(received.stream().sorted().toList())
                .isNotEmpty()
                .isEqualTo(sent.stream().sorted().toList());
    }

    @Test
    void permitsAreConserved() throws Exception {
        var semaphore = new Semaphore(3);
        var inUse = new AtomicInteger();
        churn(
                IntStream.of(1, 1, 1, 2, 2, 3)
                        .<Supplier<Future<?>>>mapToObj(count -> () -> async(() -> {
                            try (var _ = semaphore.acquire(count).await()) {
                                try {
                                    assertThat(inUse.addAndGet(count)).isLessThanOrEqualTo(3);
                                    numbers.incrementAndGet();
                                    yieldNow().await();
                                } finally {
                                    inUse.addAndGet(-count);
                                }
                            }
                        }))
                        .toList(),
                () -> numbers.get() > 20_000);
        assertThat(semaphore.tryAcquire(3)).isNotNull();
    }

    @Test
    void aMutexIsSharedByTasksAndThreads() throws Exception {
        var mutex = new Mutex();
        var count = new int[1];
        Supplier<Future<Void>> work = () -> async(() -> {
            for (int i = 0; i < 10_000; i++) {
                try (var _ = mutex.lock().await()) {
                    count[0]++;
                }
            }
        });
        Callable<Void> blockingWork = () -> work.get().await();
        try (var scope = Scope.open();
                var virtual = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 6).forEach(_ -> scope.fork(work.get()));
            var threads = List.of(virtual.submit(blockingWork), virtual.submit(blockingWork));
            blockingWork.call();
            for (var thread : threads) {
                thread.get();
            }
            scope.join().await();
        }
        assertThat(count[0]).isEqualTo(90_000);
    }

    @Test
    void aStreamWhoseReadsKeepBeingDroppedLosesNothing() throws Exception {
        var random = new Random(1);
        AsyncStream<Integer> stream = AsyncStream.produce(out -> {
            for (int i = 0; i < 5_000; i++) {
                for (int pauses = random.nextInt(4); pauses > 0; pauses--) {
                    yieldNow().await();
                }
                out.emit(i).await();
            }
        });
        roost.run(async(() -> {
            try (stream) {
                Integer item;
                while ((item = race(stream.next(), yieldNow().map(_ -> -1)).await()) != null) {
                    if (item >= 0) {
                        received.add(item);
                    }
                }
            }
        }));
        assertThat(List.copyOf(received))
                .isEqualTo(IntStream.range(0, 5_000).boxed().toList());
    }

    @Test
    void aPipelineThatIsCancelledAnywhereReleasesEverythingItReadAhead() throws Exception {
        var pool = new Semaphore(10_000);
        Supplier<AsyncStream<Permit>> permits = () -> AsyncStream.repeat(pool::acquire);
        BlockFunction<Permit, Permit> exchange = permit -> {
            try (permit) {
                yieldNow().await();
                return pool.acquire().await();
            }
        };
        Supplier<Future<?>> pipeline = () -> AsyncStream.merge(
                        permits.get().mapConcurrent(3, exchange), permits.get().mapConcurrentUnordered(3, exchange))
                .batch(4, Duration.ofMillis(1))
                .take(3)
                .forEach(batch -> {
                    batch.forEach(Permit::close);
                    numbers.incrementAndGet();
                });
        churn(Collections.nCopies(64, pipeline), () -> numbers.get() > 500);
        assertThat(pool.available()).isEqualTo(10_000);
    }
}
