package dev.roost.sync.stream;

import static dev.roost.executor.Async.yieldNow;
import static dev.roost.sync.Probe.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Async;
import dev.roost.executor.BlockFunction;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.sync.Channel;
import dev.roost.sync.Event;
import dev.roost.sync.Permit;
import dev.roost.sync.Semaphore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorsTest {
    private final IOException failure = new IOException("expected");
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger emitted = new AtomicInteger();

    private AsyncStream<Integer> naturals() {
        return AsyncStream.produce(out -> {
            open.incrementAndGet();
            try {
                for (int i = 0; ; i++) {
                    out.emit(i).await();
                    emitted.incrementAndGet();
                }
            } finally {
                open.decrementAndGet();
            }
        });
    }

    private AsyncStream<Integer> failingAfter(int count) {
        return AsyncStream.produce(out -> {
            for (int i = 0; i < count; i++) {
                out.emit(i).await();
            }
            throw failure;
        });
    }

    private static <T, R> AsyncStream<R> concurrently(
            boolean ordered, AsyncStream<T> input, int limit, BlockFunction<T, R> function) {
        return ordered ? input.mapConcurrent(limit, function) : input.mapConcurrentUnordered(limit, function);
    }

    @Test
    void operatorsChainAndTakeAsksForNoMoreThanItNeeds() throws Exception {
        var stream = naturals().filter(i -> i % 2 == 1).map(i -> "#" + i).take(3);
        assertThat(stream.toList().await()).containsExactly("#1", "#3", "#5");
        assertThat(emitted).hasValue(6);
        assertThat(open).hasValue(0);
        assertThat(naturals().take(0).toList().await()).isEmpty();
    }

    @Test
    void aFilterThatRejectsEverythingCanStillTimeOut() {
        try (var roost = Roost.builder().workers(1).build()) {
            assertThatThrownBy(() ->
                            roost.run(naturals().filter(_ -> false).toList().timeout(Duration.ofMillis(20))))
                    .isInstanceOf(TimeoutException.class);
        }
        assertThat(open).hasValue(0);
    }

    @Test
    void aStreamOfAChannelTakesOnlyWhatItHandsOn() throws Exception {
        Channel<String> channel = Channel.unbounded();
        try (var stream = AsyncStream.from(channel).map(String::length)) {
            var dropped = waiting(stream.next());
            List.of("a", "bb").forEach(channel::trySend);
            dropped.drop();
            assertThat(stream.next().await()).isEqualTo(1);
        }
        assertThat(channel.tryReceive()).isEqualTo("bb");
        assertThat(channel.isClosed()).isFalse();
    }

    @Test
    void theLastBatchIsShortAndComesBeforeAFailure() throws Exception {
        assertThat(AsyncStream.of(1, 2, 3).batch(2).toList().await()).containsExactly(List.of(1, 2), List.of(3));
        assertThat(AsyncStream.of(1, 2).batch(2).toList().await()).containsExactly(List.of(1, 2));
        try (var batches = failingAfter(1).batch(2, Duration.ofDays(1))) {
            assertThat(batches.next().await()).containsExactly(0);
            assertThatThrownBy(() -> batches.next().await()).isSameAs(failure);
        }
    }

    @Test
    void mergeKeepsEachInputsOrder() throws Exception {
        List<Integer> merged = AsyncStream.merge(
                        naturals().take(500), naturals().take(500).map(i -> -1 - i), AsyncStream.of())
                .toList()
                .await();
        assertThat(merged.stream().filter(i -> i >= 0)).hasSize(500).isSorted();
        assertThat(merged.stream().filter(i -> i < 0).map(i -> -i)).hasSize(500).isSorted();
        assertThat(AsyncStream.merge(List.of()).toList().await()).isEmpty();
    }

    @Test
    void aFailingInputFailsTheMergeAndClosesTheOthers() {
        assertThatThrownBy(() ->
                        AsyncStream.merge(naturals(), failingAfter(50)).toList().await())
                .isSameAs(failure);
        assertThat(open).hasValue(0);
    }

    @Test
    void closingAnOperatorUnreadClosesAnInputThatHadStarted() throws Exception {
        AsyncStream<Integer> input = naturals();
        input.next().await();
        AsyncStream.merge(input.mapConcurrent(2, i -> i).batch(2)).close();
        assertThat(open).hasValue(0);
    }

    @Test
    void orderedResultsWaitForTheSlowestAndUnorderedOnesDoNot() throws Exception {
        var firstMayEnd = new Event();
        BlockFunction<Integer, Integer> work = i -> {
            if (i == 0) {
                firstMayEnd.whenSet().await();
            }
            return i;
        };
        try (var unordered = AsyncStream.of(0, 1).mapConcurrentUnordered(2, work);
                var ordered = AsyncStream.of(0, 1).mapConcurrent(2, work)) {
            waiting(ordered.next()).drop();
            assertThat(unordered.next().await()).isEqualTo(1);
            firstMayEnd.set();
            assertThat(unordered.toList().await()).containsExactly(0);
            assertThat(ordered.toList().await()).containsExactly(0, 1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noMoreThanTheLimitRunAtOnce(boolean ordered) throws Exception {
        var slots = new Semaphore(3);
        var stream = concurrently(ordered, naturals().take(2000), 3, i -> {
            try (Permit permit = slots.tryAcquire()) {
                assertThat(permit).isNotNull();
                yieldNow().await();
                return i;
            }
        });
        assertThat(stream.toList().await().stream().sorted())
                .isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void prefetchedItemsReleaseTheirPermitsWhileTheConsumerWaitsForOne(boolean ordered) throws Exception {
        var pool = new Semaphore(2);
        var consumed = new AtomicInteger();
        var stream = concurrently(ordered, naturals().take(200), 8, i -> {
            try (var _ = pool.acquire().await()) {
                yieldNow().await();
                return i;
            }
        });
        Roost.current().run(stream.forEach(_ -> {
            try (var _ = pool.acquire().await()) {
                consumed.incrementAndGet();
            }
        }));
        assertThat(consumed).hasValue(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void closingReleasesResultsThatWereNeverRead(boolean ordered) throws Exception {
        var pool = new Semaphore(100);
        try (var stream =
                concurrently(ordered, naturals(), 4, _ -> pool.acquire().await())) {
            stream.next().await().close();
            await().until(() -> pool.available() == 96);
        }
        assertThat(pool.available()).isEqualTo(100);
        assertThat(open).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailingCallCancelsTheOthers(boolean ordered) {
        var stream = concurrently(ordered, naturals(), 4, i -> {
            if (i == 3) {
                throw failure;
            }
            new Event().whenSet().await();
            return i;
        });
        assertThatThrownBy(() -> stream.toList().await()).isSameAs(failure);
        assertThat(open).hasValue(0);
    }

    @Test
    void theItemsOfAListThatNobodyReceivesAreReleased() throws Exception {
        var semaphore = new Semaphore(3);
        var dropped = waiting(AsyncStream.repeat(semaphore::acquire).toList());
        assertThat(semaphore.available()).isZero();
        dropped.drop();
        assertThat(semaphore.available()).isEqualTo(3);

        Future<Object> failing = _ -> {
            throw failure;
        };
        try (var batches = AsyncStream.repeat(semaphore::acquire).batch(2)) {
            var list = AsyncStream.repeat(semaphore::acquire).take(1).toList();
            assertThatThrownBy(() ->
                            Async.all(List.of(list, batches.next(), failing)).await())
                    .isSameAs(failure);
            assertThat(semaphore.available()).isEqualTo(3);
        }

        List<Permit> received =
                AsyncStream.repeat(semaphore::acquire).take(2).toList().await();
        assertThat(received).hasSize(2);
        assertThatThrownBy(received::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThat(semaphore.available()).isOne();
    }

    @Test
    void aNullItemFailsTheStreamInsteadOfEndingIt() {
        List<AsyncStream<Object>> streams = List.of(
                AsyncStream.of(1).map(_ -> null),
                AsyncStream.of(1).mapConcurrent(1, _ -> null),
                AsyncStream.produce(out -> out.emit(null).await()));
        for (var stream : streams) {
            assertThatNullPointerException()
                    .isThrownBy(() -> stream.toList().await())
                    .withMessageContaining("Optional");
        }
    }

    @Test
    void badArgumentsAreRefusedAtTheCall() {
        AsyncStream<Integer> stream = AsyncStream.of(1);
        assertThatIllegalArgumentException().isThrownBy(() -> stream.mapConcurrent(0, i -> i));
        assertThatIllegalArgumentException().isThrownBy(() -> stream.mapConcurrentUnordered(-1, i -> i));
        assertThatIllegalArgumentException().isThrownBy(() -> stream.batch(0));
        assertThatIllegalArgumentException().isThrownBy(() -> stream.take(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> Flows.fromPublisher(_ -> {}, 0));
        assertThatNullPointerException().isThrownBy(() -> stream.batch(1, null));
        assertThatNullPointerException().isThrownBy(() -> stream.map(null));
        assertThatNullPointerException().isThrownBy(() -> AsyncStream.produce(null));
    }
}
