package dev.roost.sync;

import static dev.roost.sync.Select.onSend;
import static dev.roost.sync.Select.onSet;
import static dev.roost.sync.Select.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.scope.TaskTree;
import dev.roost.sync.stream.AsyncStream;
import org.junit.jupiter.api.Test;

class DumpTest {
    @Test
    void aDumpLooksIntoSelectsAndStreams() {
        var mutex = new Mutex();
        try (var roost = Roost.builder().workers(1).build();
                var _ = roost.enter();
                var _ = mutex.tryLock();
                var scope = Scope.open()) {
            scope.fork(select(onSend(Channel.rendezvous(), 1, () -> 1), onSet(new Event(), () -> 2)));
            scope.fork(AsyncStream.produce(_ -> mutex.lock().await().close()).toList());
            await().untilAsserted(() -> assertThat(TaskTree.of(roost).toString())
                    .containsSubsequence("select", "sending to a channel", "waiting for an event")
                    .containsSubsequence("reading a stream", "DumpTest.java", "acquiring a lock"));
            scope.cancel();
        }
    }
}
