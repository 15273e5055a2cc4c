package dev.roost.sync.stream;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.ready;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratorTest {
    private final List<String> log = new ArrayList<>();

    private Stream<Long> fibonacci() {
        return Generator.stream(out -> {
            try {
                for (long a = 0, b = 1; ; b += a, a = b - a) {
                    out.emit(a).await();
                }
            } finally {
                log.add("cleanup");
            }
        });
    }

    private static Future<Void> leaves(int from, int to, Emitter<Integer> out) {
        return async(() -> {
            if (to - from == 1) {
                out.emit(from).await();
            } else {
                leaves(from, (from + to) / 2, out).await();
                leaves((from + to) / 2, to, out).await();
            }
        });
    }

    @Test
    void closingAnEndlessStreamRunsItsCleanup() {
        try (Stream<Long> numbers = fibonacci()) {
            assertThat(numbers.limit(7).toList()).containsExactly(0L, 1L, 1L, 2L, 3L, 5L, 8L);
            assertThat(log).isEmpty();
        }
        assertThat(log).containsExactly("cleanup");
    }

    @Test
    void itRunsOnTheCallersThreadAndStartsNoOther() throws Exception {
        var group = new ThreadGroup("generator"); // which any thread that it started would join
        var seen = new FutureTask<>(() -> {
            try (var roost = Roost.builder().build();
                    var _ = roost.enter()) {
                List<Thread> runners = Generator.<Thread>stream(
                                out -> out.emit(Thread.currentThread()).await())
                        .toList();
                return Map.entry(runners, group.activeCount());
            }
        });
        Thread caller = Thread.ofPlatform().group(group).start(seen);
        assertThat(seen.get()).isEqualTo(Map.entry(List.of(caller), 1));
    }

    @Test
    void itFollowsTheIteratorContract() {
        Generator<String> generator = Generator.of(out -> out.emit("only").await());
        assertThat(generator.hasNext()).isTrue();
        assertThat(generator.hasNext()).isTrue();
        assertThat(generator.next()).isEqualTo("only");
        assertThat(generator.hasNext()).isFalse();
        assertThatThrownBy(generator::next).isInstanceOf(NoSuchElementException.class);
        generator.close();
    }

    @Test
    void itMayRecurseAndWorksInsideATask() throws Exception {
        List<Integer> items = Roost.current()
                .run(async(() -> Generator.<Integer>stream(out -> {
                            for (int i = 0; i < 5000; i++) {
                                ready(i).await(); // more than one poll's budget
                            }
                            leaves(0, 1000, out).await();
                        })
                        .toList()));
        assertThat(items).hasSize(1000).isSorted();
    }

    @Test
    void aFailureIsThrownAsItIs() {
        var failure = new IOException();
        try (Generator<String> generator = Generator.of(_ -> {
            throw failure;
        })) {
            assertThatThrownBy(generator::hasNext).isSameAs(failure);
        }
    }

    @Test
    void aBlockThatReallyWaitsBlocksTheCaller() {
        try (Generator<String> generator = Generator.of(out -> {
            try {
                out.emit(blocking(() -> "slow").await()).await();
            } finally {
                blocking(() -> log.add("cleanup")).shield().await();
            }
        })) {
            assertThat(generator.next()).isEqualTo("slow");
        }
        assertThat(log).containsExactly("cleanup");
    }

    @Test
    void aBlockThatReadsOrClosesItsOwnGeneratorIsRefusedAndGoesOn() {
        var self = new AtomicReference<Generator<String>>();
        self.set(Generator.of(out -> {
            assertThatIllegalStateException().isThrownBy(self.get()::next).withMessageContaining("one consumer");
            assertThatIllegalStateException().isThrownBy(self.get()::close).withMessageContaining("one consumer");
            out.emit("item").await();
        }));
        assertThat(self.get()).toIterable().containsExactly("item");
    }
}
