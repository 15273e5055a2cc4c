package dev.roost.testkit;

import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class AwaitilityTest {
    @AsyncTest
    void timeMovesOnWhileTheConditionIsFalse(VirtualTime time) {
        try (var scope = Scope.open()) {
            var sleeper = scope.fork(sleep(ofHours(5)));
            await().forever().until(sleeper::isDone);
            assertThat(time.elapsed()).isEqualTo(ofHours(5));
        }
    }

    @AsyncTest
    void timeStandsStillIfTheConditionComesTrueWithoutIt(VirtualTime time) throws Exception {
        Channel<String> channel = Channel.bounded(1);
        var started = new AtomicBoolean();
        try (var scope = Scope.open()) {
            var receiver = scope.fork(() -> {
                started.set(true);
                return channel.receive().timeout(ofHours(1)).await();
            });
            await().forever().untilTrue(started);
            channel.send("in time").await();
            assertThat(receiver.await()).isEqualTo("in time");
            assertThat(time.elapsed()).isZero();
        }
    }

    @AsyncTest
    void aConditionSeesEachEarlyTickAndReachesDistantOnes() {
        var ticks = new AtomicInteger();
        try (var scope = Scope.open()) {
            scope.fork(() -> {
                while (true) {
                    sleep(ofHours(1)).await();
                    ticks.incrementAndGet();
                }
            });
            var polling = await().forever().pollInterval(ofMillis(1));
            polling.untilAsserted(() -> assertThat(ticks).hasValue(3));
            polling.until(() -> ticks.get() >= 1000);
            assertThat(ticks).hasValueBetween(1000, 2100);
        }
    }

    @AsyncTest
    void aConditionAwaitsInTheTestsRuntime(Roost roost, VirtualTime time) throws Exception {
        await().forever().until(() -> {
            sleep(ofHours(1)).await();
            return Roost.current().equals(roost);
        });
        sleep(ofHours(1)).await();
        assertThat(time.elapsed()).isEqualTo(ofHours(2));
    }

    @Simulation(runs = 3)
    void tasksRunInASimulationToo(VirtualTime time) throws Exception {
        try (var scope = Scope.open()) {
            var sleeper = scope.fork(sleep(ofHours(5)));
            await().forever().pollInterval(ofMillis(1)).until(sleeper::isDone);
            sleep(ofHours(1)).await();
            assertThat(time.elapsed()).isEqualTo(ofHours(6));
        }
    }

    @AsyncTest
    void aThreadThatHasEnteredAnotherRuntimeIsLeftAlone(Roost roost) {
        try (var other = Roost.builder().build();
                var _ = other.enter()) {
            assertThat(await().forever().until(Roost::current, _ -> true)).isNotSameAs(roost);
        }
    }

    @AsyncTest
    void timeMovesOnWhileTheConditionThrowsWhatIsIgnored(VirtualTime time) {
        var results = new ConcurrentLinkedQueue<String>();
        try (var scope = Scope.open()) {
            scope.fork(sleep(ofHours(5)).map(_ -> results.add("late")));
            await().ignoreExceptions().until(() -> results.element().equals("late"));
            assertThat(time.elapsed()).isEqualTo(ofHours(5));
        }
    }

    @Nested
    class WithTheUsersOwnDefaults {
        private final List<Boolean> heard = new CopyOnWriteArrayList<>();

        @BeforeEach
        void setThem() {
            Awaitility.pollInSameThread();
            Awaitility.setDefaultConditionEvaluationListener(condition -> heard.add(condition.isSatisfied()));
        }

        @AfterEach
        void resetThem() {
            Awaitility.reset();
        }

        @AsyncTest
        void bothHoldAndTimeStillMovesOn() {
            Thread own = Thread.currentThread();
            try (var scope = Scope.open()) {
                var sleeper = scope.fork(sleep(ofHours(5)));
                await().until(() -> sleeper.isDone() && Thread.currentThread().equals(own));
            }
            assertThat(heard).containsExactly(false, true);
        }

        @Test
        void bothOutlastARun() {
            Simulator.replay(1, _ -> {});
            assertThat(await().until(Thread::currentThread, _ -> true)).isSameAs(Thread.currentThread());
            assertThat(heard).containsExactly(true);
        }
    }

    @EachReactor
    void aConditionRunsInTheTestsRuntimeOnRealTimeToo(Roost roost) {
        assertThat(await().forever().until(Roost::current, _ -> true)).isSameAs(roost);
    }
}
