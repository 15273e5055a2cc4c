package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.ready;
import static dev.roost.tests.diagnostics.Fixtures.HOUR;
import static dev.roost.tests.diagnostics.Fixtures.forever;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.tests.support.LogEvents;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StackOverflowTest {
    @AutoClose
    @SuppressWarnings("UnusedVariable") // it keeps the warning of a busy worker off the console
    private final LogEvents logs = new LogEvents("dev.roost");

    @AutoClose
    private final Roost roost = Roost.builder().workers(2).build();

    enum Endless {
        BLOCKS,
        BLOCKS_UNDER_TIMEOUTS,
        BLOCKS_WITH_SCOPES;

        Future<Void> chain() {
            return switch (this) {
                case BLOCKS -> async(() -> chain().await());
                case BLOCKS_UNDER_TIMEOUTS -> async(() -> chain().timeout(HOUR).await());
                case BLOCKS_WITH_SCOPES ->
                    async(() -> {
                        try (var scope = Scope.open()) {
                            scope.fork(forever());
                            chain().await();
                        }
                    });
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void anEndlessChainFailsItsTask(Endless endless) throws Exception {
        assertThatThrownBy(() -> roost.run(endless.chain())).isInstanceOf(StackOverflowError.class);
        Census.assertEmptyAndWorking(roost);
    }

    @ParameterizedTest
    @EnumSource
    void anEndlessChainFailsTheAwaitOfAThread(Endless endless) throws Exception {
        onSmallStack(() -> assertThatThrownBy(() -> endless.chain().await()).isInstanceOf(StackOverflowError.class));
        Census.assertEmptyAndWorking(roost);
    }

    @Test
    void aTaskMayForkAndCancelAtTheEndOfItsStack() throws Exception {
        roost.run(async(() -> {
            try (var scope = Scope.open()) {
                forkAndCancelAtEachDepth(scope);
                scope.join().await();
            }
        }));
        Census.assertEmptyAndWorking(roost);
    }

    @Test
    void aThreadMayForkAndCancelAtTheEndOfItsStack() throws Exception {
        for (int i = 0; i < 10; i++) {
            onSmallStack(() -> {
                try (var scope = Scope.open()) {
                    forkAndCancelAtEachDepth(scope);
                    scope.join().await();
                }
            });
        }
        Census.assertEmptyAndWorking(roost);
    }

    private static void forkAndCancelAtEachDepth(Scope scope) throws Exception {
        Queue<Task<Void>> sleepers = new ArrayDeque<>();
        for (int i = 0; i < 2000; i++) {
            sleepers.add(scope.fork(forever()));
        }
        atEachDepth(() -> scope.fork(ready(1)));
        atEachDepth(() -> {
            sleepers.element().cancel();
            sleepers.remove();
        });
        sleepers.forEach(Task::cancel);
    }

    @Test
    void aThreadMayOpenScopesAndAwaitAtTheEndOfItsStack() throws Exception {
        onSmallStack(() -> atEachDepth(() -> {
            try (var scope = Scope.open()) {
                scope.fork(forever());
                scope.fork(ready(1)).await();
            }
        }));
        Census.assertEmptyAndWorking(roost);
    }

    /** Tries {@code step} in the last frame that fits, and in each before it, until it has worked 50 times. */
    private static void atEachDepth(Async.Action step) throws Exception {
        step.run(); // the JVM itself does not survive an overflow in a class's initialiser
        assertThat(descend(step)).isEqualTo(50);
    }

    @SuppressWarnings("InfiniteRecursion")
    private static int descend(Async.Action step) throws Exception {
        int worked = 0;
        try {
            worked = descend(step);
        } catch (StackOverflowError _) {
            // This is the last frame.
        }
        try {
            if (worked < 50) {
                step.run();
                worked++;
            }
        } catch (StackOverflowError _) {
            // The frame before has a little more room.
        }
        return worked;
    }

    private void onSmallStack(Async.Action body) throws Exception {
        var result = new FutureTask<Void>(() -> {
            try (var _ = roost.enter()) {
                body.run();
                return null;
            }
        });
        Thread.ofPlatform().daemon().stackSize(512 << 10).start(result);
        result.get();
    }
}
