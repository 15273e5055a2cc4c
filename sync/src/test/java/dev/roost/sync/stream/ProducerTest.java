package dev.roost.sync.stream;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.sync.Probe.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import dev.roost.sync.Event;
import dev.roost.sync.Mutex;
import dev.roost.sync.Permit;
import dev.roost.sync.Promise;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProducerTest {
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final IOException failure = new IOException("expected");
    private final Event never = new Event();

    @Test
    void theBlockRunsOnlyAsFarAsTheConsumerAsks() throws Exception {
        try (AsyncStream<Integer> stream = AsyncStream.produce(out -> {
            try {
                for (int i = 0; ; i++) {
                    log.add("emit " + i);
                    out.emit(i).await();
                }
            } finally {
                log.add("cleanup");
            }
        })) {
            assertThat(log).isEmpty();
            assertThat(stream.next().await()).isZero();
            assertThat(log).containsExactly("emit 0");
        }
        assertThat(log).endsWith("cleanup");
    }

    @Test
    void aStreamThatIsClosedUnreadNeverStarts() throws Exception {
        AsyncStream<Integer> stream = AsyncStream.produce(_ -> log.add("started"));
        stream.close();
        stream.close();
        assertThat(stream.next().await()).isNull();
        assertThat(log).isEmpty();
    }

    @Test
    void aFailureComesAfterTheItemsAndNeverLooksLikeTheEnd() throws Exception {
        try (AsyncStream<Integer> stream = AsyncStream.produce(out -> {
            out.emit(1).await();
            throw failure;
        })) {
            assertThat(stream.next().await()).isEqualTo(1);
            assertThatThrownBy(() -> stream.next().await()).isSameAs(failure);
            assertThatThrownBy(() -> stream.next().await()).isSameAs(failure);
        }
    }

    @Test
    void aProducerAndItsHelperEndBeforeTheConsumersExceptionLeaves() {
        AsyncStream<Integer> stream = AsyncStream.produce(out -> {
            try (var scope = Scope.open()) {
                scope.fork(() -> {
                    try {
                        never.whenSet().await();
                    } finally {
                        yieldNow().shield().await();
                        log.add("helper");
                    }
                });
                while (true) {
                    out.emit(1).await();
                }
            } finally {
                log.add("producer");
            }
        });
        assertThatThrownBy(() -> Roost.current().run(stream.forEach(_ -> {
                    throw failure;
                })))
                .isSameAs(failure);
        assertThat(log).containsExactly("helper", "producer");
    }

    @Test
    void aFailingHelperDoesNotCancelTheConsumerAndIsReportedByClosing() throws Exception {
        var go = new Event();
        var siblingCancelled = new Event();
        AsyncStream<Integer> stream = AsyncStream.produce(out -> {
            try (var scope = Scope.open()) {
                scope.fork(() -> {
                    go.whenSet().await();
                    throw failure;
                });
                scope.fork(() -> {
                    try {
                        never.whenSet().await();
                    } finally {
                        siblingCancelled.set();
                    }
                });
                out.emit(1).await();
            }
        });
        assertThatThrownBy(() -> Roost.current().run(async(() -> {
                    try (stream) {
                        stream.next().await();
                        go.set();
                        siblingCancelled.whenSet().await();
                        yieldNow().await();
                        log.add("consumer went on");
                    }
                })))
                .isSameAs(failure);
        assertThat(log).containsExactly("consumer went on");
    }

    @Test
    void aNextThatTimesOutLosesNothing() throws Exception {
        Channel<String> channel = Channel.bounded(1);
        try (AsyncStream<String> stream =
                AsyncStream.produce(out -> out.emit(channel.receive().await()).await())) {
            for (int i = 0; i < 3; i++) {
                assertThatThrownBy(() ->
                                stream.next().timeout(Duration.ofMillis(1)).await())
                        .isInstanceOf(TimeoutException.class);
            }
            channel.trySend("late");
            assertThat(stream.toList().await()).containsExactly("late");
        }
    }

    @Test
    void aProducerThatNobodyWaitsForStillReleasesWhatItHolds() throws Exception {
        var mutex = new Mutex();
        var go = new Event();
        try (AsyncStream<String> stream = AsyncStream.produce(out -> {
            try (var _ = mutex.lock().await()) {
                go.whenSet().await();
            }
            out.emit("item").await();
        })) {
            waiting(stream.next()).drop();
            assertThat(mutex.isLocked()).isTrue();
            go.set();
            mutex.lock().await().close();
            assertThat(stream.next().await()).isEqualTo("item");
        }
    }

    @Test
    void closingAfterADroppedNextWaitsForTheCleanupAndThrowsItsFailure() throws Exception {
        AsyncStream<String> stream = AsyncStream.produce(_ -> {
            try {
                never.whenSet().await();
            } finally {
                blocking(() -> {
                            throw failure;
                        })
                        .shield()
                        .await();
            }
        });
        waiting(stream.next()).drop();
        assertThatThrownBy(stream::close).isSameAs(failure);
    }

    @Test
    void theBlockItsArmsItsTasksAndItsThreadsMayAllEmit() throws Exception {
        AsyncStream<Integer> stream = AsyncStream.produce(out -> {
            out.emit(0).await();
            all(List.of(out.emit(1), out.emit(2))).await();
            try (var scope = Scope.open()) {
                IntStream.range(3, 98).forEach(i -> scope.fork(out.emit(i)));
                blocking(() -> out.emit(98).await()).await();
                out.emit(99).await();
                scope.join().await();
            }
        });
        assertThat(stream.toList().await())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 100).boxed().toList());
    }

    @Test
    void anEmitThatLosesARaceDeliversNothing() throws Exception {
        AsyncStream<String> stream = AsyncStream.produce(out -> {
            race(out.emit("lost"), ready(null)).await();
            out.emit("kept").await();
        });
        assertThat(stream.toList().await()).containsExactly("kept");
    }

    @Test
    void closingCancelsAnEmitThatTheBlocksCancellationHasNotReached() throws Exception {
        BlockConsumer<Emitter<Integer>> emitting = out -> {
            try {
                while (true) {
                    out.emit(1).await();
                }
            } catch (Cancelled _) {
                log.add("cancelled");
            }
        };
        List<AsyncStream<Integer>> streams = List.of(
                AsyncStream.produce(out -> emitting.start(out).shield().await()),
                AsyncStream.produce(
                        out -> blocking(() -> emitting.start(out).await()).await()));
        for (var stream : streams) {
            assertThat(stream.take(2).toList().await()).containsExactly(1, 1);
        }
        assertThat(log).containsExactly("cancelled", "cancelled");
    }

    @Test
    void anEmitterThatOutlivesItsStreamRefusesItems() throws Exception {
        var escaped = new Promise<Emitter<String>>();
        AsyncStream.<String>produce(out -> escaped.complete(out)).toList().await();
        assertThatIllegalStateException()
                .isThrownBy(() -> escaped.result().await().emit("late").await())
                .withMessageContaining("has ended");
    }

    @Test
    void aBlockThatReadsOrClosesItsOwnStreamIsRefusedAndGoesOn() throws Exception {
        var self = new AtomicReference<AsyncStream<String>>();
        self.set(AsyncStream.produce(out -> {
            for (var misuse : List.of(self.get().next(), self.get().closing())) {
                out.emit(misuse.map(_ -> "allowed")
                                .recover(Exception::getMessage)
                                .await())
                        .await();
            }
        }));
        assertThat(self.get().toList().await()).hasSize(2).allMatch(message -> message.contains("one consumer"));
    }

    @Test
    void aSecondConsumerIsRefusedAndTheFirstGoesOn() throws Exception {
        Channel<Permit> channel = Channel.bounded(1);
        try (AsyncStream<Permit> stream = AsyncStream.from(channel)) {
            var first = waiting(stream.next());
            assertThatIllegalStateException()
                    .isThrownBy(() -> stream.next().await())
                    .withMessageContaining("one consumer");
            assertThatIllegalStateException().isThrownBy(stream::close);
            channel.close();
            assertThat(first.resume()).isNull();
        }
    }

    @Test
    void closingTheRuntimeEndsAConsumerThatWaitsAndItsProducer() throws Exception {
        var started = new Event();
        AsyncStream<String> stream = AsyncStream.produce(_ -> {
            try {
                started.set();
                never.whenSet().await();
            } finally {
                log.add("producer");
            }
        });
        try (var roost = Roost.builder().workers(1).build();
                var _ = roost.enter()) {
            Scope.supervised(e -> log.add(e.toString())).fork(stream.toList());
            started.whenSet().await();
        }
        assertThat(log).containsExactly("producer");
    }
}
