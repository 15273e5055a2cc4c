package dev.roost.tests.core;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.cleaningUpWith;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static dev.roost.tests.core.Probes.whenDropped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.scope.Scope;
import dev.roost.tests.core.Probes.Handle;
import dev.roost.tests.support.LogEvents;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Futures side by side on one task. Many arms are polled differently from few, so most tests try both. */
class RaceAndAllTest extends OnTwoWorkers {
    /** Returns {@code arms} after {@code idle} more that wait to be dropped. */
    @SafeVarargs
    private static <T> List<Future<T>> among(int idle, Future<T>... arms) {
        List<Future<T>> list = new ArrayList<>();
        for (int i = 0; i < idle; i++) {
            list.add(never());
        }
        for (Future<T> arm : arms) {
            list.add(arm);
        }
        return list;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void aRaceGivesTheFirstValueOnceTheLosersHaveEnded(int idle) throws Exception {
        assertThat(roost.run(race(among(idle, untilDropped("loser"), ready("first"), ready("second")))))
                .isEqualTo("first");
        assertThat(events).containsExactly("loser");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void aRaceThrowsTheFirstFailureWithTheLosersSuppressed(int idle) {
        var handle = new Handle();
        Future<Object> race = race(among(idle, whenDropped(failing(later)), failing(boom), ready(handle)));
        assertThatThrownBy(() -> roost.run(race)).isSameAs(boom);
        assertThat(boom.getSuppressed()).containsExactly(later);
        assertThat(handle.closes).hasValue(1);
    }

    @Test
    void aLosersFailureIsLoggedWhenThereIsAValue() throws Exception {
        try (var log = new LogEvents(Async.class.getName())) {
            assertThat(race(whenDropped(failing(boom)), never(), ready(1)).await())
                    .isEqualTo(1);
            assertThat(log.failures()).containsExactly(boom);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void losersAreDroppedTogetherSoOnesCleanupMayWaitForAnothers(int idle) throws Exception {
        roost.run(race(among(idle, whenDropped(gate.opened()), cleaningUpWith(gate::open), ready(null))));
        assertThat(gate.isOpen()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void cancellationDropsEveryArm(int idle) {
        Future<Object> race = race(among(idle, untilDropped("race"), untilDropped("race")));
        Future<Object> all = async(() -> all(among(idle, untilDropped("all"))).await());
        assertThatThrownBy(() -> roost.run(race(race, all).timeout(SOON))).isInstanceOf(TimeoutException.class);
        assertThat(events).containsExactlyInAnyOrder("race", "race", "all");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void anArmThatTakesEffectWhileTheRaceIsCancelledWins(int idle) throws Exception {
        assertThat(race(among(idle, never(), whenDropped(ready("taken"))))
                        .timeout(SOON)
                        .await())
                .isEqualTo("taken");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void eachArmHasItsOwnRegion(int idle) throws Exception {
        Future<Object> failingScope = async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(failing(boom));
                return never().await();
            } catch (IOException e) {
                gate.open();
                return never().await();
            }
        });
        Future<Object> neighbour = async(() -> {
            gate.opened().await();
            return isCancelled().await();
        });
        assertThat(roost.run(race(among(idle, failingScope, neighbour)))).isEqualTo(false);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void aBusyArmStarvesNoOther(int idle) throws Exception {
        Future<Void> busy = async(() -> {
            while (true) {
                sleep(Duration.ZERO).await();
            }
        });
        Future<Void> patient = async(() -> {
            sleep(SOON).await();
            blocking(() -> events.add("ran")).await();
            thrownBy(never().timeout(SOON)).await();
        });
        roost.run(race(among(idle, busy, patient)));
        assertThat(events).containsExactly("ran");
    }

    @Test
    void allKeepsTheOrderOfItsArmsAndTheirNulls() throws Exception {
        Future<String> slow = async(() -> {
            sleep(SOON).await();
            return "slow";
        });
        assertThat(all(List.of(slow, ready(null), ready("quick"))).await()).containsExactly("slow", null, "quick");
        assertThat(all(List.of()).await()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1_000})
    void allFailsLikeAScope(int idle) {
        var handle = new Handle();
        Future<List<Object>> all = all(among(
                idle,
                ready(handle),
                untilDropped("cleaned"),
                whenDropped(failing(later)),
                whenDropped(failing(later)),
                whenDropped(failing(boom)),
                failing(boom)));
        assertThatThrownBy(() -> roost.run(all)).isSameAs(boom);
        assertThat(boom.getSuppressed()).containsExactly(later);
        assertThat(events).containsExactly("cleaned");
        assertThat(handle.closes).hasValue(1);
    }

    @Test
    void oneArmsWakeDoesNotPollThousandsOfOthers() throws Exception {
        int count = 5_000;
        var polls = new AtomicInteger();
        List<Gate> gates = Stream.generate(Gate::new).limit(count + 1).toList();
        List<Future<Void>> arms = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            Future<Void> arm = async(() -> {
                gates.get(index + 1).opened().await();
                gates.get(index).open();
            });
            arms.add(cx -> {
                polls.incrementAndGet();
                return arm.poll(cx);
            });
        }
        gates.getLast().open();
        roost.run(all(arms));
        assertThat(polls).hasValueLessThan(4 * count);
    }

    @Test
    void droppingAHundredThousandArmsReachesTheScopeOfEach() {
        int count = 100_000;
        var ended = new AtomicInteger();
        List<Future<?>> arms = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            arms.add(async(() -> {
                try (var scope = Scope.open()) {
                    thrownBy(scope.fork(never())).shield().timeout(FOREVER).await();
                    ended.incrementAndGet();
                }
            }));
        }
        arms.add(failing(boom));
        assertThatThrownBy(() -> roost.run(all(arms))).isSameAs(boom);
        assertThat(ended).hasValue(count);
    }

    @Test
    void aTimeoutWithinOneOfManyArmsReachesTheScopesOfItsOwnArms() throws Exception {
        Future<Object> inner = async(() -> {
            try (var scope = Scope.open()) {
                return thrownBy(scope.fork(untilDropped("cleaned"))).shield().await();
            }
        });
        Future<Throwable> limited = thrownBy(all(among(100, inner)).timeout(SOON));
        assertThat(roost.run(race(among(100, limited)))).isInstanceOf(TimeoutException.class);
        assertThat(events).containsExactly("cleaned");
    }

    /** Polls with {@code limit} as an ordinary sleep, to show that no private help is needed. */
    private static <T> Future<T> usersTimeout(Future<T> future, Duration limit) {
        return usersRace(future, async(() -> {
            sleep(limit).await();
            throw new TimeoutException();
        }));
    }

    private static <T> Future<T> usersRace(Future<T> left, Future<T> right) {
        return new Future<T>() {
            private final Map<Future<T>, Region> running = new LinkedHashMap<>();
            private Poll<T> value;
            private Throwable failure;

            @Override
            public Poll<T> poll(Context cx) {
                if (running.isEmpty()) {
                    running.put(left, cx.child());
                    running.put(right, cx.child());
                }
                if (running.entrySet().removeIf(arm -> hasEnded(arm.getKey(), arm.getValue()))) {
                    running.values().forEach(Region::cancel);
                }
                if (!running.isEmpty()) {
                    return cx.cleaningUp();
                }
                if (value == null) {
                    throw Failures.rethrow(failure);
                }
                return value;
            }

            private boolean hasEnded(Future<T> arm, Region region) {
                try {
                    if (!(region.poll(arm) instanceof Poll.Ready<T> ready)) {
                        return false;
                    }
                    if (value == null) {
                        value = ready;
                    } else {
                        arm.discard(ready.value());
                    }
                } catch (Throwable thrown) {
                    failure = Failures.combine(failure, thrown);
                }
                return true;
            }
        };
    }

    /** At this size, looking through the suppressed failures for each new one would take minutes. */
    @ParameterizedTest
    @ValueSource(strings = {"all", "race", "firstSuccess"})
    void veryManyFailuresAreEachSuppressedOnceAndInOrder(String combinator) {
        List<Exception> others =
                Stream.<Exception>generate(Traceless::new).limit(300_000).toList();
        boom.addSuppressed(later);
        List<Future<Object>> arms = Stream.of(List.of(boom, later), others, others, List.of(boom))
                .flatMap(List::stream)
                .map(Probes::failing)
                .toList();
        Future<?> combined = switch (combinator) {
            case "all" -> all(arms);
            case "race" -> race(arms);
            default -> Async.firstSuccess(arms);
        };
        assertThatThrownBy(() -> roost.run(combined)).isSameAs(boom);
        assertThat(List.of(boom.getSuppressed()))
                .isEqualTo(Stream.concat(Stream.of(later), others.stream()).toList());
    }

    @SuppressWarnings("serial")
    private static final class Traceless extends Exception {
        Traceless() {
            super(null, null, true, false);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aUserCanWriteARace(Waiter waiter) throws Exception {
        var handle = new Handle();
        Future<Object> inScope = async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(untilDropped("child"));
                return whenDropped(ready(handle)).await();
            }
        });
        assertThat(waiter.await(roost, usersRace(inScope, ready("winner")))).isEqualTo("winner");
        assertThat(events).containsExactly("child");
        assertThat(handle.closes).hasValue(1);
    }

    @ParameterizedTest
    @EnumSource
    void aUserCanWriteATimeout(Waiter waiter) throws Exception {
        assertThatThrownBy(() -> waiter.await(roost, usersTimeout(untilDropped("cleaned"), SOON)))
                .isInstanceOf(TimeoutException.class);
        assertThat(events).containsExactly("cleaned");
        assertThat(waiter.await(roost, usersTimeout(whenDropped(ready("late")), SOON)))
                .isEqualTo("late");
        assertThat(waiter.await(roost, thrownBy(usersTimeout(never(), FOREVER)).timeout(SOON)))
                .isInstanceOf(Cancelled.class);
    }
}
