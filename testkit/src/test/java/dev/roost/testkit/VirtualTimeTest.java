package dev.roost.testkit;

import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.roost.executor.Roost;
import dev.roost.scope.Scope;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VirtualTimeTest {
    @AsyncTest
    void aWeekOfSleepsPassesExactly(VirtualTime time, Roost roost) throws Exception {
        for (int hour = 0; hour < 7 * 24; hour++) {
            sleep(ofHours(1)).await();
        }
        assertThat(time.elapsed()).isEqualTo(ofDays(7));
        assertThat(time.instant()).isEqualTo(Instant.parse("2000-01-08T00:00:00Z"));
        assertThat(Roost.current()).isSameAs(roost);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 365})
    @OnVirtualTime
    void eachRunOfAParameterizedTestStartsAtZero(int days, VirtualTime time) throws Exception {
        sleep(ofDays(days)).await();
        assertThat(time.elapsed()).isEqualTo(ofDays(days));
    }

    @TestFactory
    @OnVirtualTime
    Stream<DynamicTest> aFactorysTestsShareItsRun(VirtualTime time, Roost roost) {
        assertThat(Roost.current()).isSameAs(roost);
        return Stream.of(1, 2)
                .map(day -> dynamicTest("day " + day, () -> {
                    assertThat(Roost.current()).isSameAs(roost);
                    sleep(ofDays(1)).await();
                    assertThat(time.elapsed()).isEqualTo(ofDays(day));
                }));
    }

    @AsyncTest
    void advancingStopsWhereItIsTold(VirtualTime time) {
        try (var scope = Scope.open()) {
            var sleeper = scope.fork(sleep(ofSeconds(10)));
            time.runUntilIdle();
            assertThat(time.elapsed()).isZero();
            time.advance(ofMillis(9_999));
            assertThat(sleeper.isDone()).isFalse();
            time.advance(ofMillis(1));
            assertThat(sleeper.isDone()).isTrue();
            assertThat(time.elapsed()).isEqualTo(ofSeconds(10));
        }
    }

    @AsyncTest
    void timeCannotGoBackOrBeyondItsEnd(VirtualTime time) {
        assertThatThrownBy(() -> time.advance(ofSeconds(-1))).hasMessageContaining("only moves forward");
        assertThatThrownBy(() -> time.advance(ofDays(1_000_000))).hasMessageContaining("100 years");
    }

    @AsyncTest
    void theClockWaitsForBriefBlockingWorkUnderALongTimeout(VirtualTime time) throws Exception {
        String value = blocking(() -> {
                    Thread.sleep(50);
                    return "done";
                })
                .timeout(ofHours(1))
                .await();
        assertThat(value).isEqualTo("done");
        assertThat(time.elapsed()).isZero();
    }

    @AsyncTest
    void blockingWorkMaySleepOnVirtualTime(VirtualTime time) throws Exception {
        blocking(() -> sleep(ofDays(1)).await()).await();
        assertThat(time.elapsed()).isEqualTo(ofDays(1));
    }

    @AsyncTest
    void blockingWorkThatNeverEndsStillTimesOut(VirtualTime time) {
        var stuck = blocking(() -> new CountDownLatch(1).await());
        assertThatThrownBy(() -> stuck.timeout(ofMillis(10)).await()).isInstanceOf(TimeoutException.class);
        assertThat(time.elapsed()).isEqualTo(ofMillis(10));
    }
}
