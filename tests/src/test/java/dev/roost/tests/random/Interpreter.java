package dev.roost.tests.random;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.sync.Select.onReceive;
import static dev.roost.sync.Select.onSend;
import static dev.roost.sync.Select.onTimeout;
import static dev.roost.sync.Select.select;
import static java.time.Duration.ofMillis;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.sync.Channel;
import dev.roost.sync.Permit;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs steps at one place in a program.
 *
 * @param running counts the steps that were started from here and have not ended
 * @param nearest the scope that forks go to, or null
 */
record Interpreter(Ledger ledger, AtomicInteger running, Nursery nearest) {
    /** A scope, and the count of its children that have not ended. */
    record Nursery(Scope scope, AtomicInteger children) {}

    /** Returns a future that runs {@code program}, and gives the invariants that it broke. */
    static Future<List<String>> audit(Step program) {
        return async(() -> {
            var ledger = new Ledger();
            new Interpreter(ledger, new AtomicInteger(), null)
                    .run(new Step.Recover(program))
                    .await();
            return ledger.audit();
        });
    }

    private Future<Void> run(Step step) {
        return async(() -> {
            var below = new Interpreter(ledger, new AtomicInteger(), nearest);
            AtomicInteger finallyRuns = ledger.expectFinally();
            running.incrementAndGet();
            try {
                below.perform(step).await();
            } finally {
                ledger.check(below.running.get() == 0, "a step outlived the one that started it");
                running.decrementAndGet();
                finallyRuns.incrementAndGet();
            }
        });
    }

    private Future<?> perform(Step step) {
        return switch (step) {
            case Step.Yield() -> yieldNow();
            case Step.Sleep(int millis) -> sleep(ofMillis(millis));
            case Step.Hang() -> _ -> Poll.pending();
            case Step.Fail() ->
                _ -> {
                    throw ledger.plant();
                };
            case Step.Send(int channel) -> send(channel(channel), ledger.items.incrementAndGet());
            case Step.Receive(int channel) -> receive(channel(channel).receive());
            case Step.RaceToReceive(int first, int second, int millis) ->
                receive(race(channel(first).receive(), channel(second).receive())
                        .timeout(ofMillis(millis)));
            case Step.Exchange(int channel, int millis) -> exchange(channel, ledger.items.incrementAndGet(), millis);
            case Step.WithPermit(boolean raced, Step body) -> withPermit(raced, body);
            case Step.Sequence(List<Step> steps) -> inTurn(steps);
            case Step.Recover(Step body) -> recover(body);
            case Step.Finally(Step body, int millis) -> thenSleep(body, millis);
            case Step.Using(Step body, Step cleanup) -> using(body, cleanup);
            case Step.Timeout(int millis, Step body) -> run(body).timeout(ofMillis(millis));
            case Step.Shield(Step body) -> run(body).shield();
            case Step.Race(List<Step> arms) -> race(arms.stream().map(this::run).toList());
            case Step.All(List<Step> arms) -> all(arms.stream().map(this::run).toList());
            case Step.Nest nest -> nest(nest);
            case Step.Fork(Step child) ->
                async(() -> {
                    fork(child);
                });
            case Step.CancelScope() -> async(() -> nearest.scope().cancel());
        };
    }

    private Channel<Integer> channel(int index) {
        return ledger.channels.get(index % Generator.CHANNELS);
    }

    private Future<Void> send(Channel<Integer> channel, int item) {
        return async(() -> {
            channel.send(item).await();
            ledger.sent.add(item);
        });
    }

    private Future<Boolean> receive(Future<Integer> item) {
        return async(() -> ledger.received.add(item.await()));
    }

    private Future<Boolean> exchange(int index, int item, int millis) {
        return select(
                onSend(channel(index), item, () -> ledger.sent.add(item)),
                onReceive(channel(index + 1), ledger.received::add),
                onTimeout(ofMillis(millis), () -> false));
    }

    private Future<Void> withPermit(boolean raced, Step body) {
        return async(() -> {
            Future<Permit> permit =
                    raced ? race(ledger.permits.acquire(), ledger.permits.acquire()) : ledger.permits.acquire();
            try (var _ = permit.await()) {
                ledger.check(ledger.permitHolders.incrementAndGet() <= Ledger.PERMITS, "too many hold a permit");
                try {
                    run(body).await();
                } finally {
                    ledger.permitHolders.decrementAndGet();
                }
            }
        });
    }

    private Future<Void> inTurn(List<Step> steps) {
        return async(() -> {
            for (Step step : steps) {
                run(step).await();
            }
        });
    }

    private Future<Void> recover(Step body) {
        return async(() -> {
            try {
                run(body).await();
            } catch (Exception failure) {
                ledger.observe(failure);
            }
        });
    }

    private Future<Void> thenSleep(Step body, int millis) {
        return async(() -> {
            try {
                run(body).await();
            } finally {
                sleep(ofMillis(millis)).await();
            }
        });
    }

    private Future<Void> using(Step body, Step cleanup) {
        return async(() -> {
            AtomicInteger closings = ledger.expectFinally();
            AsyncCloseable resource = () -> {
                closings.incrementAndGet();
                return run(cleanup);
            };
            try (resource) {
                run(body).await();
            }
        });
    }

    private Future<Void> nest(Step.Nest nest) {
        return async(() -> {
            var children = new AtomicInteger();
            try {
                open(nest, children).await();
            } finally {
                ledger.check(children.get() == 0, "a child outlived its scope");
            }
        });
    }

    private Future<Void> open(Step.Nest nest, AtomicInteger children) {
        return switch (nest.opening()) {
            case FAIL_FAST ->
                async(() -> {
                    try (var scope = Scope.open()) {
                        within(scope, children).fill(nest).await();
                    }
                });
            case SUPERVISED ->
                async(() -> {
                    try (var scope = Scope.supervised(ledger::observe)) {
                        within(scope, children).fill(nest).await();
                    }
                });
            case IN_BLOCKING_WORK -> blocking(() -> openOnThread(nest, children));
        };
    }

    private void openOnThread(Step.Nest nest, AtomicInteger children) throws Exception {
        try (var scope = Scope.open()) {
            within(scope, children).fill(nest).await();
        }
    }

    private Interpreter within(Scope scope, AtomicInteger children) {
        return new Interpreter(ledger, running, new Nursery(scope, children));
    }

    private Future<Void> fill(Step.Nest nest) {
        return async(() -> {
            List<Task<Void>> tasks = nest.children().stream().map(this::fork).toList();
            run(nest.body()).await();
            switch (nest.ending()) {
                case JOIN -> {}
                case AWAIT_EACH -> {
                    for (Task<Void> task : tasks) {
                        task.await();
                    }
                }
                case CANCEL_EACH_AND_JOIN -> tasks.forEach(Task::cancel);
                case CANCEL_AND_JOIN -> nearest.scope().cancel();
                case CLOSE -> {
                    return;
                }
            }
            nearest.scope().join().await();
        });
    }

    /** The child is counted from before its fork, since a forked task always starts. */
    private Task<Void> fork(Step child) {
        AtomicInteger finallyRuns = ledger.expectFinally();
        nearest.children().incrementAndGet();
        return nearest.scope().fork(() -> {
            try {
                new Interpreter(ledger, nearest.children(), nearest).run(child).await();
            } finally {
                nearest.children().decrementAndGet();
                finallyRuns.incrementAndGet();
            }
        });
    }
}
