package dev.roost.executor.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimerWheelTest {
    private static final long TICK = TimerWheel.TICK_NANOS;

    private final TimerWheel wheel = new TimerWheel();

    private static final class Entry extends Timer {
        final long deadline;

        Entry(long deadline) {
            this.deadline = deadline;
        }

        long dueAt() {
            return Math.ceilDiv(deadline, TICK) * TICK;
        }

        @Override
        protected void fire() {}
    }

    private Entry add(long deadline) {
        var entry = new Entry(deadline);
        wheel.add(entry, deadline);
        return entry;
    }

    private List<Entry> takeDue(long now) {
        List<Entry> due = new ArrayList<>();
        for (Timer timer = wheel.takeDue(now); timer != null; timer = wheel.takeDue(now)) {
            due.add((Entry) timer);
        }
        return due;
    }

    /** As likely to be about a nanosecond as about a millisecond, a minute or a month. */
    private static long span(Random random, int maxBits) {
        return random.nextLong(1L << random.nextInt(1, maxBits));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void agreesWithAPlainList(long seed) {
        var random = new Random(seed);
        List<Entry> model = new ArrayList<>();
        long now = 0;
        for (int step = 0; step < 5_000; step++) {
            int choice = random.nextInt(10);
            if (choice < 5) {
                model.add(add(now + span(random, 62)));
            } else if (choice < 7 && !model.isEmpty()) {
                model.remove(random.nextInt(model.size())).cancel();
            } else {
                long time = choice == 9 && !model.isEmpty()
                        ? Math.clamp(wheel.nextDeadline(), now, now + (1L << 50))
                        : now + span(random, 28 + 3 * (int) seed);
                List<Entry> expected = model.stream()
                        .filter(entry -> entry.dueAt() <= time)
                        .sorted(Comparator.comparingLong(Entry::dueAt))
                        .toList();
                assertThat(takeDue(time)).isEqualTo(expected);
                model.removeAll(expected);
                now = time;
                assertThat(wheel.nextDeadline()).isGreaterThan(now);
            }
            long earliest = model.stream().mapToLong(Entry::dueAt).min().orElse(TimerWheel.NEVER);
            assertThat(wheel.nextDeadline()).isLessThanOrEqualTo(earliest);
            assertThat(wheel.size()).isEqualTo(model.size());
        }
    }

    @Test
    void theFarthestTimerIsReachedInOneStepForEachLevel() {
        Entry far = add(Long.MAX_VALUE / 2);
        List<Entry> fired = new ArrayList<>();
        for (int level = 0; level < 8 && fired.isEmpty(); level++) {
            fired.addAll(takeDue(wheel.nextDeadline()));
        }
        assertThat(fired).containsExactly(far);
        assertThat(wheel.nextDeadline()).isEqualTo(TimerWheel.NEVER);
    }

    @Test
    void aDeadlineInThePastIsDueAtOnce() {
        takeDue(100 * TICK);
        Entry overdue = add(TICK);
        assertThat(takeDue(100 * TICK)).containsExactly(overdue);
    }

    @Test
    void addingTellsWhetherASleeperMustLookAgain() {
        add(10 * TICK);
        assertThat(wheel.nextDeadline()).isEqualTo(10 * TICK);
        assertThat(wheel.add(new Entry(0), 10 * TICK)).isFalse();
        assertThat(wheel.add(new Entry(0), 9 * TICK)).isTrue();
    }

    @Test
    void cancellingATimerThatIsNotSetDoesNothing() {
        Entry fired = add(TICK);
        Entry cancelled = add(2 * TICK);
        Entry kept = add(2 * TICK);
        takeDue(TICK);
        fired.cancel();
        cancelled.cancel();
        cancelled.cancel();
        new Entry(0).cancel();
        assertThat(wheel.size()).isEqualTo(1);
        assertThat(takeDue(2 * TICK)).containsExactly(kept);
    }
}
