package dev.roost.benchmarks.tasks;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.sync.Select.onReceive;
import static dev.roost.sync.Select.select;

import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.sync.Channel;
import dev.roost.sync.Event;
import dev.roost.sync.Mutex;
import dev.roost.sync.stream.AsyncStream;
import dev.roost.sync.stream.Emitter;
import dev.roost.sync.stream.Generator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Roost, as its manual says to write it. */
final class RoostPeer implements Peer {
    private static final BlockConsumer<Emitter<Integer>> MILLION = out -> {
        for (int i = 0; i < 1_000_000; i++) out.emit(i).await();
    };

    private final Roost roost =
            Roost.builder().workers(Integer.getInteger("workers", 2)).build();

    @Override
    public Round prepare(Workload workload) throws Exception {
        return switch (workload) {
            case SPAWN -> task(fans(20, 10_000));
            case SPAWN_100K -> task(fans(10, 100_000));
            case SPAWN_1M -> task(fans(1, 1_000_000));
            case REQUEST -> task(fan(64, _ -> fans(1_000, 3)));
            case SKYNET -> task(skynet(0, 1_000_000));
            case YIELD -> task(fan(100, _ -> yields(10_000)));
            case PINGPONG -> task(pingpong());
            case CHANNEL -> task(channel());
            case MUTEX -> task(mutex(10_000, false));
            case MUTEX_HELD -> task(mutex(1_000, true));
            case TIMEOUT -> task(fan(100, _ -> timeouts()));
            case CANCEL, CANCEL_1M -> parked(workload.operations(), true);
            case MEMORY -> parked(workload.operations(), false);
            case THREAD_SCOPE -> () -> threadScopes(2_000);
            case VIRTUAL_SCOPE -> () -> JdkPeer.fan(64, _ -> threadScopes(200));
            case BLOCKING -> task(fan(64, _ -> blockingCalls()));
            case SELECT -> task(selects());
            case STREAM -> task(stream());
            case GENERATOR -> RoostPeer::generator;
            case MDC -> task(fan(64, _ -> traced()));
            case CHAIN -> task(fan(100, _ -> chains()));
            case COMPUTE -> task(fan(200, _ -> async(() -> Peer.compute(100_000))));
            case LATENESS -> task(lateness());
        };
    }

    private Round task(Future<Long> work) {
        return () -> roost.run(work);
    }

    /** Opens a scope, forks n children, joins them and sums their results. */
    private static Future<Long> fan(int n, IntFunction<Future<Long>> child) {
        return async(() -> {
            try (var scope = Scope.open()) {
                var tasks = new ArrayList<Task<Long>>(n);
                for (int i = 0; i < n; i++) tasks.add(scope.fork(child.apply(i)));
                scope.join().await();
                long sum = 0;
                for (var task : tasks) sum += task.await();
                return sum;
            }
        });
    }

    private static Future<Long> leaf(long value) {
        return async(() -> value);
    }

    private static Future<Long> fans(int times, int width) {
        return async(() -> {
            long sum = 0;
            for (int i = 0; i < times; i++) sum += fan(width, RoostPeer::leaf).await();
            return sum;
        });
    }

    private static Future<Long> skynet(long base, int size) {
        return size == 1 ? leaf(base) : fan(10, i -> skynet(base + (long) i * (size / 10), size / 10));
    }

    private static Future<Long> yields(int n) {
        return async(() -> {
            for (int i = 0; i < n; i++) yieldNow().await();
            return (long) n;
        });
    }

    private static Future<Long> pingpong() {
        Channel<Integer> there = Channel.bounded(1);
        Channel<Integer> back = Channel.bounded(1);
        return fan(
                2,
                side -> async(() -> {
                    long sum = 0;
                    for (int i = 0; i < 100_000; i++) {
                        if (side == 0) {
                            there.send(i).await();
                            sum += back.receive().await();
                        } else {
                            back.send(there.receive().await()).await();
                        }
                    }
                    return sum;
                }));
    }

    private static Future<Long> produce(Channel<Integer> channel, int count) {
        return async(() -> {
            for (int i = 0; i < count; i++) channel.send(i).await();
            return 0L;
        });
    }

    private static Future<Long> channel() {
        Channel<Integer> channel = Channel.bounded(128);
        return fan(
                8,
                k -> k < 4
                        ? produce(channel, 250_000)
                        : async(() -> {
                            long sum = 0;
                            for (int i = 0; i < 250_000; i++)
                                sum += channel.receive().await();
                            return sum;
                        }));
    }

    private static Future<Long> selects() {
        Channel<Integer> left = Channel.bounded(128);
        Channel<Integer> right = Channel.bounded(128);
        return fan(
                3,
                k -> k < 2
                        ? produce(k == 0 ? left : right, 100_000)
                        : async(() -> {
                            long sum = 0;
                            for (int i = 0; i < 200_000; i++) {
                                int item = select(onReceive(left, x -> x), onReceive(right, x -> x))
                                        .await();
                                sum += item;
                            }
                            return sum;
                        }));
    }

    private static Future<Long> mutex(int each, boolean held) {
        var lock = new Mutex();
        var count = new long[1];
        return async(() -> {
            fan(
                            100,
                            _ -> async(() -> {
                                for (int i = 0; i < each; i++) {
                                    try (var _ = lock.lock().await()) {
                                        count[0]++;
                                        if (held) yieldNow().await();
                                    }
                                }
                                return 0L;
                            }))
                    .await();
            return count[0];
        });
    }

    private static Future<Long> timeouts() {
        return async(() -> {
            long sum = 0;
            for (int i = 0; i < 1_000; i++)
                sum += yields(1).timeout(Duration.ofSeconds(10)).await();
            return sum;
        });
    }

    /** Parks n children. The round cancels them, and counts those that ended. */
    private Round parked(int n, boolean asleep) throws InterruptedException {
        var started = new CountDownLatch(n);
        var ended = new AtomicInteger();
        var stop = new Event();
        Future<@Nullable Void> never = _ -> Poll.pending();
        Future<@Nullable Void> parent = async(() -> {
            try (var scope = Scope.open()) {
                for (int i = 0; i < n; i++) {
                    scope.fork(() -> {
                        started.countDown();
                        try {
                            (asleep ? sleep(Duration.ofHours(1)) : never).await();
                        } finally {
                            ended.incrementAndGet();
                        }
                    });
                }
                stop.whenSet().await();
            }
        });
        return JdkPeer.inBackground(started, stop::set, () -> {
            roost.run(parent);
            return ended.get();
        });
    }

    private long threadScopes(int times) throws Exception {
        long sum = 0;
        try (var _ = roost.enter()) {
            for (int i = 0; i < times; i++) {
                try (var scope = Scope.open()) {
                    Task<Long> a = scope.fork(leaf(0));
                    Task<Long> b = scope.fork(leaf(1));
                    Task<Long> c = scope.fork(leaf(2));
                    scope.join().await();
                    sum += a.await() + b.await() + c.await();
                }
            }
        }
        return sum;
    }

    private static Future<Long> blockingCalls() {
        return async(() -> {
            long sum = 0;
            for (int i = 0; i < 200; i++) sum += blocking(() -> 1).await();
            return sum;
        });
    }

    private static Future<Long> stream() {
        return AsyncStream.<Integer>produce(MILLION)
                .map(x -> x * 2L)
                .filter(x -> x % 4 == 0)
                .reduce(0L, Long::sum);
    }

    private static long generator() {
        long sum = 0;
        for (var items = Generator.of(MILLION); items.hasNext(); ) sum += items.next();
        return sum;
    }

    private static Future<Long> traced() {
        return async(() -> {
            MDC.put("trace", "4");
            long sum = 0;
            for (int i = 0; i < 1_000; i++) {
                sum += fan(3, _ -> async(() -> (long) MDC.get("trace").length()))
                        .await();
            }
            return sum;
        });
    }

    private static Future<Long> chain(int depth) {
        return depth == 0 ? yields(1) : async(() -> chain(depth - 1).await() + 1);
    }

    private static Future<Long> chains() {
        return async(() -> {
            long sum = 0;
            for (int i = 0; i < 1_000; i++) sum += chain(20).await();
            return sum;
        });
    }

    private static Future<Long> lateness() {
        return async(() -> {
            var lateness = new Lateness();
            try (var scope = Scope.open()) {
                for (int i = 0; i < 16; i++) {
                    scope.fork(() -> {
                        while (lateness.work()) yieldNow().await();
                    });
                }
                do sleep(Duration.ofMillis(Lateness.SLEEP_MILLIS)).await();
                while (lateness.woke());
                scope.join().await();
            }
            return lateness.percentile99();
        });
    }
}
