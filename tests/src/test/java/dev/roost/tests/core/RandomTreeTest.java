package dev.roost.tests.core;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.tests.core.Probes.Handle;
import dev.roost.tests.support.LogEvents;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded trees of every combinator, stopped at random moments, lose no cleanup, failure or resource. */
class RandomTreeTest extends OnTwoWorkers {
    private final AtomicInteger running = new AtomicInteger();
    private final Queue<Handle> handles = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> handled = new ConcurrentLinkedQueue<>();

    @ParameterizedTest
    @EnumSource
    void nothingIsLost(Waiter waiter) throws Exception {
        try (var log = new LogEvents(Async.class.getName())) {
            for (long seed = 0; seed < 200; seed++) {
                try {
                    waiter.await(roost, tree(new SplittableRandom(seed), 4)).close();
                } catch (IOException | TimeoutException e) {
                    handled.add(e);
                }
                Set<Throwable> reported = new HashSet<>();
                Stream.concat(handled.stream(), log.failures().stream()).forEach(e -> collect(e, reported));
                assertThat(running).as("seed %d", seed).hasValue(0);
                assertThat(failures).as("seed %d", seed).allMatch(reported::contains);
                assertThat(handles).as("seed %d", seed).allMatch(handle -> handle.closes.get() > 0);
                List.of(handles, failures, handled, log.all).forEach(Queue::clear);
            }
        }
    }

    private static void collect(Throwable failure, Set<Throwable> reported) {
        assertThat(failure).isInstanceOfAny(IOException.class, TimeoutException.class);
        if (reported.add(failure)) {
            Stream.of(failure.getSuppressed()).forEach(other -> collect(other, reported));
        }
    }

    private Future<Handle> tree(SplittableRandom random, int depth) {
        if (depth == 0) {
            return leaf(random.nextInt(4), random.nextInt(8) == 0);
        }
        List<Future<Handle>> arms = Stream.generate(() -> tree(random, random.nextInt(depth)))
                .limit(random.nextInt(20) == 0 ? 20 : 3)
                .toList();
        Future<Handle> first = arms.getFirst();
        return switch (random.nextInt(9)) {
            case 0 -> race(arms);
            case 1 -> all(arms).map(values -> keepOne(values));
            case 2 -> first.timeout(Duration.ofMillis(random.nextInt(3)));
            case 3 -> first.shield();
            case 4 -> blocking(() -> first.shield().await());
            case 5 -> supervising(arms);
            default -> forking(arms, random.nextInt(3));
        };
    }

    private Future<Handle> leaf(int wait, boolean fails) {
        return async(() -> {
            running.incrementAndGet();
            try {
                switch (wait) {
                    case 0 -> yieldNow().await();
                    case 1 -> sleep(Duration.ofMillis(1)).await();
                    case 2 -> sleep(Duration.ofMillis(1)).shield().await();
                    default -> {}
                }
            } finally {
                yieldNow().shield().await();
                running.decrementAndGet();
            }
            if (fails) {
                var failure = new IOException();
                failures.add(failure);
                throw failure;
            }
            return newHandle();
        });
    }

    private Future<Handle> forking(List<Future<Handle>> arms, int ending) {
        return async(() -> {
            try (var scope = Scope.open()) {
                arms.forEach(arm -> scope.fork(() -> arm.await().close()));
                switch (ending) {
                    case 0 -> scope.join().await();
                    case 1 -> scope.drain(Duration.ofMillis(1)).await();
                    default -> yieldNow().await();
                }
            }
            return newHandle();
        });
    }

    private Future<Handle> supervising(List<Future<Handle>> arms) {
        return async(() -> {
            try (var scope = Scope.supervised(handled::add)) {
                List<Task<Handle>> tasks =
                        arms.stream().map(arm -> scope.fork(arm)).toList();
                return race(tasks).await();
            }
        });
    }

    private Handle keepOne(List<Handle> values) {
        values.forEach(Handle::close);
        return newHandle();
    }

    private Handle newHandle() {
        var handle = new Handle();
        handles.add(handle);
        return handle;
    }
}
