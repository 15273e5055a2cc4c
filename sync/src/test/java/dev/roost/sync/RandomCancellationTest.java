package dev.roost.sync;

import static dev.roost.sync.Select.onReceive;
import static dev.roost.sync.Select.onSend;
import static dev.roost.sync.Select.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Seeded interleavings of starting, polling and dropping operations, one step at a time. */
class RandomCancellationTest {
    private static final int SEEDS = 400;
    private static final int STEPS = 300;

    @Test
    void everyItemIsDeliveredOnceOrStaysInItsChannelAndNoWakeIsLost() throws Exception {
        for (int seed = 0; seed < SEEDS; seed++) {
            new Traffic(seed).check();
        }
    }

    @Test
    void permitsAreConservedAndEveryWaiterIsServed() throws Exception {
        for (int seed = 0; seed < SEEDS; seed++) {
            var run = new Run(seed);
            int total = 1 + run.random.nextInt(4);
            var semaphore = new Semaphore(total);
            record Held(Permit permit, int count) {}
            List<Held> held = new ArrayList<>();
            for (int step = 0; step < STEPS; step++) {
                int count = 1 + run.random.nextInt(total);
                run.step(() -> semaphore.acquire(count).map(permit -> held.add(new Held(permit, count))));
                if (!held.isEmpty() && run.random.nextInt(4) == 0) {
                    held.remove(run.random.nextInt(held.size())).permit.close();
                }
                assertThat(semaphore.available())
                        .as("seed %d", seed)
                        .isNotNegative()
                        .isEqualTo(total - held.stream().mapToInt(Held::count).sum());
            }
            do {
                held.forEach(entry -> entry.permit.close());
                held.clear();
                run.settle();
            } while (!held.isEmpty());
            assertThat(run.live).as("seed %d", seed).isEmpty();
            assertThat(semaphore.available()).isEqualTo(total);
        }
    }

    private static final class Traffic {
        private final int seed;
        private final Run run;
        private final List<Channel<Integer>> channels;
        private final List<Integer> sent = new ArrayList<>();
        private final List<Integer> received = new ArrayList<>();
        private int nextItem;

        Traffic(int seed) {
            this.seed = seed;
            this.run = new Run(seed);
            this.channels = List.of(Channel.bounded(seed % 3), Channel.bounded(seed / 3 % 3));
        }

        void check() throws Exception {
            for (int step = 0; step < STEPS; step++) {
                run.step(this::operation);
            }
            run.settle();
            List<Integer> settled = List.copyOf(received);
            int waiting = run.live.size();
            for (Probe<?> probe : List.copyOf(run.live)) {
                run.poll(probe);
            }
            assertThat(run.live)
                    .as("seed %d: those not woken cannot go on", seed)
                    .hasSize(waiting);
            assertThat(received).isEqualTo(settled);

            run.live.forEach(Probe::drop);
            for (Channel<Integer> channel : channels) {
                for (Integer item = channel.tryReceive(); item != null; item = channel.tryReceive()) {
                    received.add(item);
                }
            }
            assertThat(received).as("seed %d", seed).isNotEmpty().containsExactlyInAnyOrderElementsOf(sent);
        }

        private Future<?> operation() {
            int side = run.random.nextInt(2);
            Channel<Integer> one = channels.get(side);
            Channel<Integer> other = channels.get(1 - side);
            return switch (run.random.nextInt(7)) {
                case 0 -> {
                    int item = nextItem++;
                    yield one.send(item).map(_ -> sent.add(item));
                }
                case 1 -> one.receive().map(received::add);
                case 2 -> select(sending(one), sending(other));
                case 3 -> select(onReceive(one, received::add), onReceive(other, received::add));
                case 4 -> select(sending(one), onReceive(other, received::add));
                case 5 -> {
                    int item = nextItem++;
                    yield _ -> Poll.ready(one.trySend(item) && sent.add(item));
                }
                default -> _ -> Poll.ready(Optional.ofNullable(one.tryReceive()).map(received::add));
            };
        }

        private Select.Clause<Boolean> sending(Channel<Integer> channel) {
            int item = nextItem++;
            return onSend(channel, item, () -> sent.add(item));
        }
    }

    private static final class Run {
        private final Random random;
        private final List<Probe<?>> live = new ArrayList<>();

        Run(int seed) {
            random = new Random(seed);
        }

        /** Starts an operation, cancels one, or polls one whether it was woken or not. */
        void step(Supplier<Future<?>> operation) throws Exception {
            int action = random.nextInt(10);
            if (live.isEmpty() || action < 4) {
                live.add(new Probe<>(operation.get()));
                poll(live.getLast());
            } else if (action < 6) {
                live.get(random.nextInt(live.size())).cancel();
            } else {
                poll(live.get(random.nextInt(live.size())));
            }
        }

        /** Polls those that are woken, until none is. */
        void settle() throws Exception {
            for (int i = 0; i < live.size(); i++) {
                if (live.get(i).isWoken()) {
                    poll(live.get(i));
                    i = -1;
                }
            }
        }

        void poll(Probe<?> probe) throws Exception {
            try {
                if (probe.poll() instanceof Poll.Ready) {
                    live.remove(probe);
                }
            } catch (Cancelled _) {
                live.remove(probe);
            }
        }
    }
}
