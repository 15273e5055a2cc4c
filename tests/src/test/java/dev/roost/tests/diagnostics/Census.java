package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Roost;
import dev.roost.scope.TaskTree;
import java.time.Duration;

/** What must hold of a runtime after something in it has gone badly wrong. */
final class Census {
    private Census() {}

    static void assertEmptyAndWorking(Roost roost) throws Exception {
        assertThat(TaskTree.of(roost).taskCount())
                .as("tasks outlived their scope")
                .isZero();
        for (int i = 0; i < 4; i++) { // each thread keeps to one worker, so several reach them all
            Thread caller = Thread.ofPlatform().start(() -> {
                try (var _ = roost.enter()) {
                    sleep(Duration.ofMillis(1)).awaitUnchecked();
                }
            });
            caller.join();
        }
        assertThat(roost.run(ready(7))).isEqualTo(7);
    }
}
