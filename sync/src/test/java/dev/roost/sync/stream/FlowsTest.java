package dev.roost.sync.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.scope.Scope;
import dev.roost.sync.Event;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Flow;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlowsTest {
    private final Event closed = new Event();

    private AsyncStream<String> oneItemThenSilence() {
        return AsyncStream.produce(out -> {
            try {
                out.emit("item").await();
                new Event().whenSet().await();
            } finally {
                closed.set();
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 16})
    void itemsSurviveARoundTrip(int prefetch) throws Exception {
        List<Integer> items = IntStream.range(0, 1000).boxed().toList();
        try (var scope = Scope.open()) {
            Flow.Publisher<Integer> publisher = Flows.toPublisher(scope, () -> AsyncStream.from(items));
            assertThat(Flows.fromPublisher(publisher, prefetch).toList().await())
                    .isEqualTo(items);
        }
    }

    @Test
    void aFailureReachesTheSubscriberItselfAndSparesTheScope() throws Exception {
        var failure = new IOException();
        try (var scope = Scope.open();
                var stream = Flows.fromPublisher(Flows.<String>toPublisher(
                        scope,
                        () -> AsyncStream.produce(out -> {
                            out.emit("item").await();
                            throw failure;
                        })))) {
            assertThat(stream.next().await()).isEqualTo("item");
            assertThatThrownBy(() -> stream.next().await()).isSameAs(failure);
        }
    }

    @Test
    void cancellingTheSubscriptionClosesAStreamThatIsWaiting() throws Exception {
        try (var scope = Scope.open()) {
            var stream = Flows.fromPublisher(Flows.toPublisher(scope, this::oneItemThenSilence));
            assertThat(stream.take(1).toList().await()).containsExactly("item");
            scope.join().await();
            assertThat(closed.isSet()).isTrue();
        }
    }

    @Test
    void subscribersLearnThatTheScopeHasGone() throws Exception {
        Flow.Publisher<String> publisher;
        AsyncStream<String> early;
        try (var scope = Scope.open()) {
            publisher = Flows.toPublisher(scope, this::oneItemThenSilence);
            early = Flows.fromPublisher(publisher);
            early.next().await();
        }
        assertThat(closed.isSet()).isTrue();
        assertThatThrownBy(() -> early.toList().await()).isInstanceOf(CancellationException.class);
        assertThatIllegalStateException()
                .isThrownBy(() -> Flows.fromPublisher(publisher).toList().await());
    }

    @Test
    void itReadsTheJdksPublisherWithinThePrefetchLimit() throws Exception {
        try (var publisher = new SubmissionPublisher<Integer>(Runnable::run, 64);
                var stream = Flows.<Integer>fromPublisher(
                        subscriber -> {
                            publisher.subscribe(subscriber);
                            IntStream.range(0, 50).forEach(publisher::submit);
                        },
                        4)) {
            assertThat(stream.next().await()).isZero();
            assertThat(publisher.estimateMaximumLag()).isEqualTo(46);
        }
    }

    @Test
    void aPublisherThatIgnoresDemandFailsTheStream() {
        Flow.Publisher<Integer> flood = subscriber -> {
            new SubmissionPublisher<Integer>(Runnable::run, 1).subscribe(subscriber);
            IntStream.range(0, 10).forEach(subscriber::onNext);
        };
        assertThatIllegalStateException()
                .isThrownBy(() -> Flows.fromPublisher(flood, 2).toList().await())
                .withMessageContaining("more items than were requested");
    }
}
