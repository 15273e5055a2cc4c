package dev.roost.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Metrics;
import dev.roost.executor.Roost;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

/**
 * Churns connections on the reactor {@code roost.reactor} for {@code soak.seconds}, and checks that nothing grows. Its name
 * keeps it out of a run that does not ask for it.
 */
class Soak {
    private static final int ROUNDS = 20;

    @Test
    void heapNativeMemoryDescriptorsAndThreadsStayFlat() throws Exception {
        main();
    }

    static void main() throws Exception {
        Duration round = Duration.ofSeconds(Long.getLong("soak.seconds", 600)).dividedBy(ROUNDS);
        var churn = new Churn();
        List<Footprint> samples = new ArrayList<>();
        try (var roost = Roost.builder().workers(2).build()) {
            for (int i = 0; i < ROUNDS; i++) {
                roost.run(churn.run(round));
                Metrics left = roost.metrics();
                assertThat(List.of(left.liveTasks(), left.timers(), left.sockets()))
                        .containsOnly(0L);
                assertThat(churn.faults).isEmpty();
                samples.add(Footprint.measure());
                System.out.printf(
                        "%s: %s connections, %s completed, %s%n",
                        roost.reactorName(), churn.connections, churn.completed, samples.getLast());
            }
        }
        assertThat(churn.completed.sum()).isBetween(1L, churn.connections.sum() - 1);
        assertThat(growth(samples, Footprint::heapKb)).as("heap, KB").isLessThan(256);
        assertThat(growth(samples, Footprint::nativeKb)).as("native memory, KB").isLessThan(128);
        assertThat(growth(samples, Footprint::mallocKb)).as("malloc, KB").isLessThan(4096); // the JIT is still at work
        assertThat(growth(samples, Footprint::descriptors)).as("descriptors").isNotPositive();
        assertThat(growth(samples, Footprint::threads)).as("threads").isNotPositive();
    }

    /** Compares the least of the last quarter with the least of the second. The first is the warm-up. */
    private static long growth(List<Footprint> samples, ToLongFunction<Footprint> figure) {
        return least(samples.subList(ROUNDS * 3 / 4, ROUNDS), figure)
                - least(samples.subList(ROUNDS / 4, ROUNDS / 2), figure);
    }

    private static long least(List<Footprint> samples, ToLongFunction<Footprint> figure) {
        return samples.stream().mapToLong(figure).min().orElseThrow();
    }
}
