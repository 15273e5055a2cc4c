package dev.roost.executor.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunQueueTest {
    private final RunQueue queue = new RunQueue();

    private static List<Job> jobs(int... numbers) {
        return IntStream.of(numbers).<Job>mapToObj(Numbered::new).toList();
    }

    private List<Job> rest() {
        List<Job> jobs = new ArrayList<>();
        for (Job job = queue.next(null); job != null; job = queue.next(null)) {
            jobs.add(job);
        }
        return jobs;
    }

    @Test
    void whatAJobForksRunsNextInOrderAndAYieldGoesLast() {
        jobs(5, 6).forEach(queue::addLast);
        jobs(1, 4).forEach(queue::addNext);
        assertThat(queue.next(null)).isEqualTo(new Numbered(1));
        jobs(2, 3).forEach(queue::addNext);
        assertThat(queue.peek()).isEqualTo(new Numbered(2));
        assertThat(queue.next(new Numbered(7))).isEqualTo(new Numbered(2));
        assertThat(rest()).isEqualTo(jobs(3, 4, 5, 6, 7));
    }

    @Test
    void theEndOfARoundPutsRecentJobsBehindThoseThatWaited() {
        queue.addLast(new Numbered(1));
        jobs(2, 3).forEach(queue::addNext);
        queue.endRound(new Numbered(4));
        assertThat(rest()).isEqualTo(jobs(1, 2, 3, 4));
        assertThat(queue.settle()).isTrue();
    }

    @Test
    void aThiefTakesTheHalfThatHasWaitedLongestAndEvenALoneJob() {
        jobs(1, 2).forEach(queue::addLast);
        jobs(3, 4, 5).forEach(queue::addNext);
        assertThat(Numbered.drain(queue.steal(false, new Ring()))).isEqualTo(jobs(1, 2, 3));
        assertThat(Numbered.drain(queue.steal(false, new Ring()))).isEqualTo(jobs(4));
        assertThat(queue.settle()).isFalse();
        assertThat(Numbered.drain(queue.steal(false, new Ring()))).isEqualTo(jobs(5));
        assertThat(queue.steal(true, new Ring()).size()).isZero();
    }

    @Test
    void anOrderPicksAmongAllJobsAndTheOthersKeepTheirPlaces() {
        jobs(1, 2).forEach(queue::addLast);
        jobs(3, 4).forEach(queue::addNext);
        assertThat(queue.pick(runnable -> runnable - 2)).isEqualTo(new Numbered(3));
        assertThat(rest()).isEqualTo(jobs(1, 2, 4));
    }

    @Test
    void everyJobIsTakenOnceWhileOthersAddAndSteal() throws Exception {
        int each = 200_000;
        var stop = new AtomicBoolean();
        List<Job> taken = new ArrayList<>();
        try (var threads = Executors.newFixedThreadPool(2)) {
            var outsider =
                    threads.submit(() -> IntStream.range(each, 2 * each).forEach(i -> queue.addLast(new Numbered(i))));
            var thief = threads.submit(() -> {
                List<Job> loot = new ArrayList<>();
                for (int raid = 0; !stop.get(); raid++) {
                    loot.addAll(Numbered.drain(queue.steal(raid % 8 == 0, new Ring())));
                }
                return loot;
            });
            try {
                var random = new Random(1);
                for (int i = 0; i < each; i++) {
                    queue.addNext(new Numbered(i));
                    switch (random.nextInt(40)) {
                        case 0 -> queue.endRound(null);
                        case 1 -> queue.settle();
                        case 2, 3, 4 -> Optional.ofNullable(queue.next(null)).ifPresent(taken::add);
                        default -> {}
                    }
                }
                outsider.get();
            } finally {
                stop.set(true);
            }
            taken.addAll(thief.get());
        }
        taken.addAll(rest());
        assertThat(taken.stream()
                        .mapToInt(job -> ((Numbered) job).number())
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(0, 2 * each).toArray());
    }
}
