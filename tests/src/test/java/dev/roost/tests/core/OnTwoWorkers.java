package dev.roost.tests.core;

import dev.roost.executor.Block;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import dev.roost.executor.Roost;
import dev.roost.executor.VoidBlock;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests with a fresh runtime current, on real time and with real races between workers. */
abstract class OnTwoWorkers {
    final Roost roost = Roost.builder().workers(2).build();
    final IOException boom = new IOException("boom");
    final IOException later = new IOException("later");
    final Queue<Object> events = new ConcurrentLinkedQueue<>();
    final Gate gate = new Gate();

    private Resource entry;

    @BeforeEach
    void enterRuntime() {
        entry = roost.enter();
    }

    @AfterEach
    void closeRuntime() {
        entry.close();
        roost.close();
    }

    /** Runs {@code block} as a task. */
    <T> T inTask(Block<T> block) throws Exception {
        return roost.run(block.start());
    }

    void inTask(VoidBlock block) throws Exception {
        roost.run(block.start());
    }

    /** Waits to be dropped, and notes {@code event} at the end of a cleanup that suspends. */
    <T> Future<T> untilDropped(String event) {
        return Probes.cleaningUpWith(() -> events.add(event));
    }
}
