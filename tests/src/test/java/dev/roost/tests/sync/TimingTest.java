package dev.roost.tests.sync;

import static dev.roost.executor.Async.sleep;
import static dev.roost.sync.Hedge.hedge;
import static dev.roost.sync.Select.onReceive;
import static dev.roost.sync.Select.onTimeout;
import static dev.roost.sync.Select.select;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Block;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.Clock;
import dev.roost.sync.Channel;
import dev.roost.sync.Retry;
import dev.roost.sync.Ticker;
import dev.roost.sync.stream.AsyncStream;
import dev.roost.testkit.AsyncTest;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What happens when, on virtual time. */
class TimingTest {
    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

    private final List<Long> starts = new CopyOnWriteArrayList<>();
    private final List<Integer> ends = new CopyOnWriteArrayList<>();
    private long origin;

    private void startTheClock() {
        origin = Roost.current().nanoTime();
        starts.clear();
    }

    private long millis() {
        return (Roost.current().nanoTime() - origin) / 1_000_000;
    }

    /** Returns a block whose n-th run takes the n-th time, and fails if that is negative. The last time repeats. */
    private Block<Integer> attempts(long... millis) {
        startTheClock();
        return () -> {
            int attempt = starts.size();
            starts.add(millis());
            long time = millis[Math.min(attempt, millis.length - 1)];
            try {
                sleep(ofMillis(Math.abs(time))).await();
            } finally {
                ends.add(attempt);
            }
            if (time < 0) {
                throw new IOException("attempt " + attempt);
            }
            return attempt;
        };
    }

    private static void fails(Future<?> future, Class<? extends Exception> type) {
        assertThatThrownBy(future::await).isInstanceOf(type);
    }

    @AsyncTest
    void retryDoublesItsPausesUpToTheLimit() throws Exception {
        Retry retry = Retry.attempts(9).backoff(ofMillis(99), ofMillis(299)).jitter(0);
        assertThat(retry.run(attempts(-1, -2, -1, -1, 1)).await()).isEqualTo(4);
        assertThat(starts).containsExactly(0L, 100L, 300L, 600L, 900L);
    }

    @AsyncTest
    void retryThrowsTheLastFailureWithAFewEarlierOnes() {
        assertThatThrownBy(() -> Retry.attempts(100).run(attempts(-1)).await())
                .hasMessage("attempt 99")
                .satisfies(e -> assertThat(e.getSuppressed()).hasSize(8));
    }

    @AsyncTest
    void retryGivesUpOnAFailureThatThePolicyRejects() {
        fails(Retry.attempts(3).when(e -> e instanceof TimeoutException).run(attempts(-1)), IOException.class);
        assertThat(starts).hasSize(1);
    }

    @AsyncTest
    void retryTakesABlockWithNoResult() throws Exception {
        Block<Integer> block = attempts(-1, 1);
        Retry.attempts(2)
                .backoff(ZERO, ZERO)
                .run(() -> {
                    block.start().await();
                })
                .await();
        assertThat(starts).containsExactly(0L, 1L);
    }

    @AsyncTest
    void jitterSpreadsPausesWithinItsFraction() {
        fails(Retry.attempts(50).backoff(ofSeconds(1), ofSeconds(1)).run(attempts(-1)), IOException.class);
        List<Long> pauses = IntStream.range(1, 50)
                .mapToObj(i -> starts.get(i) - starts.get(i - 1) - 1)
                .toList();
        assertThat(pauses).allMatch(pause -> pause >= 500 && pause <= 1000);
        assertThat(pauses.stream().distinct()).hasSizeGreaterThan(25);
    }

    @Test
    void theSameClockReplaysTheSameJitter() {
        assertThat(jitteredStarts(7)).isEqualTo(jitteredStarts(7)).isNotEqualTo(jitteredStarts(8));
    }

    private List<Long> jitteredStarts(long originMillis) {
        var now = new AtomicLong(originMillis * 1_000_000);
        var jumping = new Clock() {
            @Override
            public long nanoTime() {
                return now.get();
            }

            @Override
            public long idle(long untilTimer, Sleeper worker) {
                if (untilTimer == Long.MAX_VALUE) {
                    return untilTimer;
                }
                now.addAndGet(untilTimer);
                return 0;
            }
        };
        try (var roost = Roost.builder().workers(1).clock(jumping).build();
                var _ = roost.enter()) {
            assertThatThrownBy(() -> roost.run(Retry.attempts(10).run(attempts(-1))))
                    .isInstanceOf(IOException.class);
        }
        return List.copyOf(starts);
    }

    @AsyncTest
    void aTimeoutEndsEvenAnEndlessPause() {
        fails(
                Retry.attempts(3).backoff(FOREVER, FOREVER).run(attempts(-1)).timeout(ofSeconds(5)),
                TimeoutException.class);
        assertThat(starts).hasSize(1);
        assertThat(millis()).isEqualTo(5000);
    }

    @AsyncTest
    void aHedgeStartsNoMoreAttemptsThanItNeedsAndDropsTheSlowOne() throws Exception {
        assertThat(hedge(3, ofMillis(100), attempts(1000, 50)).await()).isEqualTo(1);
        assertThat(starts).containsExactly(0L, 100L);
        assertThat(ends).containsExactly(1, 0);
        assertThat(millis()).isEqualTo(150);
    }

    @AsyncTest
    void aHedgeDoesNotWaitOutItsDelayAfterAFailure() throws Exception {
        assertThat(hedge(3, FOREVER, attempts(-10, -10, 10)).await()).isEqualTo(2);
        assertThat(starts).containsExactly(0L, 10L, 20L);
    }

    @AsyncTest
    void aHedgeWithNoDelayStartsAllAndFailsOnceAllHave() {
        assertThatThrownBy(() -> hedge(3, ofMillis(-1), attempts(-30, -10, -20)).await())
                .hasMessage("attempt 1")
                .satisfies(e -> assertThat(e.getSuppressed()).hasSize(2));
        assertThat(starts).containsExactly(0L, 0L, 0L);
    }

    @AsyncTest
    void aTickerNeitherDriftsNorBursts() throws Exception {
        startTheClock();
        Ticker ticker = Ticker.every(ofMillis(100));
        sleep(ofMillis(30)).await();
        fails(ticker.tick().timeout(ofMillis(30)), TimeoutException.class);
        assertThat(List.of(ticker.tick().await(), millis())).containsExactly(1L, 100L);
        sleep(ofMillis(350)).await();
        assertThat(List.of(ticker.tick().await(), millis())).containsExactly(3L, 450L);
        assertThat(List.of(ticker.tick().await(), millis())).containsExactly(1L, 500L);
        fails(Ticker.every(FOREVER).tick().timeout(ofSeconds(60)), TimeoutException.class);
    }

    @AsyncTest
    void aSelectsShortestTimeoutIsChosen() throws Exception {
        startTheClock();
        String chosen = select(
                        onReceive(Channel.<String>rendezvous(), x -> x),
                        onTimeout(FOREVER, () -> "never"),
                        onTimeout(ofMillis(70), () -> "soon"))
                .await();
        assertThat(chosen).isEqualTo("soon");
        assertThat(millis()).isEqualTo(70);
    }

    private static AsyncStream<Integer> afterPauses(int... millis) {
        return AsyncStream.produce(out -> {
            for (int i = 0; i < millis.length; i++) {
                sleep(ofMillis(millis[i])).await();
                out.emit(i).await();
            }
        });
    }

    @AsyncTest
    void aBatchIsCompleteWhenItIsFullOrItsFirstItemHasWaited() throws Exception {
        startTheClock();
        var batches = afterPauses(500, 10, 10, 10, 60, 60, 1000).batch(3, ofMillis(100));
        assertThat(batches.map(batch -> batch + "@" + millis()).toList().await())
                .containsExactly("[0, 1, 2]@520", "[3, 4]@630", "[5]@750", "[6]@1650");
    }

    @AsyncTest
    void aBatchThatMayNotWaitHasWhatIsReady() throws Exception {
        for (Duration none : List.of(ZERO, ofMillis(-1))) {
            assertThat(afterPauses(5, 0, 5).batch(9, none).toList().await()).containsExactly(List.of(0, 1), List.of(2));
        }
        assertThat(afterPauses(5, 0, 5).batch(9, FOREVER).toList().await()).containsExactly(List.of(0, 1, 2));
    }

    @AsyncTest
    void aProducersTimeoutPassesWithoutDisturbingItsConsumer() throws Exception {
        try (AsyncStream<Integer> stream = AsyncStream.produce(out -> afterPauses(0, 0)
                .forEach(i -> out.emit(i).await())
                .timeout(ofSeconds(1))
                .await())) {
            assertThat(stream.next().await()).isZero();
            sleep(ofSeconds(5)).await();
            fails(stream.next(), TimeoutException.class);
        }
    }

    @AsyncTest
    void concurrentCallsOverlapUpToTheLimit() throws Exception {
        startTheClock();
        var stream = AsyncStream.of(1, 2, 3, 4, 5).mapConcurrent(2, i -> {
            sleep(ofMillis(100)).await();
            return i;
        });
        assertThat(stream.toList().await()).containsExactly(1, 2, 3, 4, 5);
        assertThat(millis()).isEqualTo(300);
    }

    @Test
    void badSettingsAreRefusedAtTheCall() {
        Retry retry = Retry.attempts(1);
        assertThatIllegalArgumentException().isThrownBy(() -> Retry.attempts(0));
        assertThatIllegalArgumentException().isThrownBy(() -> retry.backoff(ofMillis(-1), ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> retry.backoff(ofSeconds(2), ofSeconds(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> retry.jitter(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> retry.jitter(1.5));
        assertThatIllegalArgumentException().isThrownBy(() -> Ticker.every(ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> Ticker.every(ofMillis(-1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> hedge(0, ZERO, () -> 1).await());
    }
}
