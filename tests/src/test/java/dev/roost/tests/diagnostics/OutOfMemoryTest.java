package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.diagnostics.Fixtures.forever;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.tests.support.ChildJvm;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutOfMemoryTest {
    @Test
    void oneThatIsThrownFailsTheScopeLikeAnyOther() throws Exception {
        var error = new OutOfMemoryError();
        try (var roost = Roost.builder().workers(1).build();
                var _ = roost.enter()) {
            assertThatThrownBy(() -> {
                        try (var scope = Scope.open()) {
                            scope.fork(forever());
                            var task = scope.fork((Future<Void>) _ -> {
                                throw error;
                            });
                            Fixtures.eventually().until(task::isDone);
                        }
                    })
                    .isSameAs(error);
            Census.assertEmptyAndWorking(roost);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hoard", "forkFromTask", "forkFromThread", "serve"})
    void aRealOneEndsTheScopeAndLeavesTheRuntimeWorking(String way) throws Exception {
        assertThat(ChildJvm.run(SmallHeap.class, List.of("-Xmx16m", "-XX:+UseG1GC"), way))
                .contains("survived");
    }

    static final class SmallHeap {
        private static Object[] hoard; // stays reachable until the scope has closed

        static void main(String[] arguments) throws Exception {
            try (var roost = Roost.builder().workers(2).build();
                    var _ = roost.enter()) {
                sleep(Duration.ofMillis(50)).await();
                try {
                    exhaust(arguments[0], roost);
                } catch (OutOfMemoryError _) {
                    hoard = null;
                    Census.assertEmptyAndWorking(roost);
                    System.out.println("survived");
                }
            }
        }

        private static void exhaust(String way, Roost roost) throws Exception {
            switch (way) {
                case "hoard" -> roost.run(hoardAmongBusyTasks());
                case "forkFromTask" -> roost.run(forkWithoutEnd());
                case "serve" -> roost.run(superviseWithoutEnd());
                default -> {
                    try (var scope = Scope.open()) {
                        while (true) {
                            scope.fork(forever());
                            yieldNow().await();
                        }
                    }
                }
            }
        }

        private static Future<Void> hoardAmongBusyTasks() {
            return async(() -> {
                try (var scope = Scope.open()) {
                    for (int i = 0; i < 1000; i++) {
                        scope.fork(forever());
                    }
                    scope.fork(() -> {
                        while (true) {
                            sleep(Duration.ofMillis(1)).await();
                        }
                    });
                    scope.fork(() -> {
                        while (true) {
                            hoard = new Object[] {hoard, new byte[256]};
                        }
                    });
                    scope.join().await();
                }
            });
        }

        /** The children that run out of memory first do not stop the loop, which takes what they make room for. */
        private static Future<Void> superviseWithoutEnd() {
            return async(() -> {
                try (var scope = Scope.supervised(_ -> {})) {
                    while (true) {
                        scope.fork(forever());
                        yieldNow().await();
                    }
                }
            });
        }

        private static Future<Void> forkWithoutEnd() {
            return async(() -> {
                try (var scope = Scope.open()) {
                    while (true) {
                        scope.fork(forever());
                        yieldNow().await();
                    }
                }
            });
        }
    }
}
