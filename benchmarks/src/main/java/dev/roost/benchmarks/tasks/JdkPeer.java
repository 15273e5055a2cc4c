package dev.roost.benchmarks.tasks;

import com.softwaremill.jox.Channel;
import com.softwaremill.jox.Select;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.StructuredTaskScope;
import java.util.concurrent.StructuredTaskScope.Joiner;
import java.util.concurrent.StructuredTaskScope.Subtask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Virtual threads with {@link StructuredTaskScope}, and Jox channels or {@link ArrayBlockingQueue}. */
final class JdkPeer implements Peer {
    interface Child {
        long run(int index) throws Exception;
    }

    private interface Put {
        void put(Integer item) throws InterruptedException;
    }

    private record Pipe(Put in, Callable<Integer> out) {}

    private final boolean blockingQueues;

    JdkPeer(boolean blockingQueues) {
        this.blockingQueues = blockingQueues;
    }

    @Override
    public @Nullable Round prepare(Workload workload) throws Exception {
        if (blockingQueues && workload != Workload.PINGPONG && workload != Workload.CHANNEL) {
            return null;
        }
        return switch (workload) {
            case SPAWN -> task(() -> fans(20, 10_000));
            case REQUEST, VIRTUAL_SCOPE -> task(() -> fan(64, _ -> fans(workload.operations() / 64, 3)));
            case SKYNET -> task(() -> skynet(0, 1_000_000));
            case YIELD -> task(() -> fan(100, _ -> repeat(10_000, _ -> chain(0))));
            case PINGPONG -> task(this::pingpong);
            case CHANNEL -> task(this::channel);
            case MUTEX -> task(() -> mutex(10_000, false));
            case MUTEX_HELD -> task(() -> mutex(1_000, true));
            case TIMEOUT -> task(() -> fan(100, _ -> repeat(1_000, _ -> timeout())));
            case CANCEL -> parked(workload.operations(), true);
            case MEMORY -> parked(workload.operations(), false);
            case THREAD_SCOPE -> () -> fans(2_000, 3);
            case SELECT -> task(JdkPeer::selects);
            case MDC -> task(() -> fan(64, _ -> traced()));
            case CHAIN -> task(() -> fan(100, _ -> repeat(1_000, _ -> chain(20))));
            case COMPUTE -> task(() -> fan(200, _ -> Peer.compute(100_000)));
            case LATENESS -> task(JdkPeer::lateness);
            case BLOCKING, STREAM, GENERATOR, CANCEL_1M, SPAWN_100K, SPAWN_1M -> null;
        };
    }

    private static Round task(Round work) {
        return () -> fan(1, _ -> work.run());
    }

    /** Starts {@code work} and waits until it has {@code started}. The round calls {@code stop} and waits for its end. */
    static Round inBackground(CountDownLatch started, Runnable stop, Round work) throws InterruptedException {
        var result = new FutureTask<>(work::run);
        Thread.ofPlatform().start(result);
        started.await();
        Thread.sleep(20); // the last children have counted themselves, but have yet to park
        return () -> {
            stop.run();
            return result.get();
        };
    }

    /** Opens a scope, forks n children, joins them and sums their results. */
    static long fan(int n, Child child) throws InterruptedException {
        try (var scope = StructuredTaskScope.<Long>open()) {
            var tasks = new ArrayList<Subtask<Long>>(n);
            for (int i = 0; i < n; i++) {
                int index = i;
                tasks.add(scope.fork(() -> child.run(index)));
            }
            scope.join();
            long sum = 0;
            for (var task : tasks) sum += task.get();
            return sum;
        }
    }

    private static long repeat(int n, Child body) throws Exception {
        long sum = 0;
        for (int i = 0; i < n; i++) sum += body.run(i);
        return sum;
    }

    private static long fans(int times, int width) throws Exception {
        return repeat(times, _ -> fan(width, i -> i));
    }

    private static long skynet(long base, int size) throws Exception {
        return size == 1 ? base : fan(10, i -> skynet(base + (long) i * (size / 10), size / 10));
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private static long chain(int depth) {
        if (depth > 0) {
            return chain(depth - 1) + 1;
        }
        Thread.yield();
        return 1;
    }

    private Pipe pipe(int capacity) {
        if (blockingQueues) {
            var queue = new ArrayBlockingQueue<Integer>(capacity);
            return new Pipe(queue::put, queue::take);
        }
        var channel = Channel.<Integer>newBufferedChannel(capacity);
        return new Pipe(channel::send, channel::receive);
    }

    private static long produce(Put in, int count) throws InterruptedException {
        for (int i = 0; i < count; i++) in.put(i);
        return 0;
    }

    private long pingpong() throws Exception {
        Pipe there = pipe(1);
        Pipe back = pipe(1);
        return fan(
                2,
                side -> repeat(100_000, i -> {
                    if (side == 0) {
                        there.in.put(i);
                        return back.out.call();
                    }
                    back.in.put(there.out.call());
                    return 0;
                }));
    }

    private long channel() throws Exception {
        Pipe pipe = pipe(128);
        return fan(8, k -> k < 4 ? produce(pipe.in, 250_000) : repeat(250_000, _ -> pipe.out.call()));
    }

    private static long selects() throws Exception {
        var left = Channel.<Integer>newBufferedChannel(128);
        var right = Channel.<Integer>newBufferedChannel(128);
        return fan(
                3,
                k -> k < 2
                        ? produce((k == 0 ? left : right)::send, 100_000)
                        : repeat(200_000, _ -> Select.<Integer>select(left.receiveClause(), right.receiveClause())));
    }

    private static long mutex(int each, boolean held) throws Exception {
        var lock = new ReentrantLock();
        var count = new long[1];
        fan(
                100,
                _ -> repeat(each, _ -> {
                    lock.lockInterruptibly();
                    try {
                        count[0]++;
                        return held ? chain(0) : 0;
                    } finally {
                        lock.unlock();
                    }
                }));
        return count[0];
    }

    private static long timeout() throws InterruptedException {
        try (var scope = StructuredTaskScope.open(
                Joiner.<Long>anySuccessfulResultOrThrow(), config -> config.withTimeout(Duration.ofSeconds(10)))) {
            scope.fork(() -> chain(0));
            return scope.join();
        }
    }

    private static Round parked(int n, boolean asleep) throws InterruptedException {
        var started = new CountDownLatch(n);
        var stop = new CountDownLatch(1);
        var ended = new AtomicInteger();
        return inBackground(started, stop::countDown, task(() -> {
            try (var scope = StructuredTaskScope.open(Joiner.anySuccessfulResultOrThrow())) {
                for (int i = 0; i < n; i++) {
                    scope.fork(() -> {
                        started.countDown();
                        try {
                            if (asleep) Thread.sleep(Duration.ofHours(1));
                            while (!Thread.interrupted()) LockSupport.park();
                            return 0;
                        } finally {
                            ended.incrementAndGet();
                        }
                    });
                }
                stop.await();
                scope.fork(() -> 0); // the first success cancels the scope
                scope.join();
            }
            return ended.get();
        }));
    }

    private static long traced() throws Exception {
        MDC.put("trace", "4");
        return repeat(1_000, _ -> {
            Map<String, String> context = MDC.getCopyOfContextMap();
            return fan(3, _ -> {
                MDC.setContextMap(context);
                return MDC.get("trace").length();
            });
        });
    }

    private static long lateness() throws InterruptedException {
        var lateness = new Lateness();
        try (var scope = StructuredTaskScope.open()) {
            for (int i = 0; i < 16; i++) {
                scope.fork(() -> {
                    while (lateness.work()) chain(0);
                });
            }
            do Thread.sleep(Lateness.SLEEP_MILLIS);
            while (lateness.woke());
            scope.join();
        }
        return lateness.percentile99();
    }
}
