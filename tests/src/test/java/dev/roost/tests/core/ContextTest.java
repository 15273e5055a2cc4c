package dev.roost.tests.core;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.cleaningUpWith;
import static dev.roost.tests.core.Probes.failing;
import static dev.roost.tests.core.Probes.thrownBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Block;
import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.Propagator;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.scope.TaskLocal;
import dev.roost.tests.support.LogEvents;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Task-locals, the MDC and other thread-bound state follow their tasks and reach no others. */
class ContextTest extends OnTwoWorkers {
    private static final TaskLocal<String> TRACE = new TaskLocal<>();
    private static final TaskLocal<String> USER = new TaskLocal<>();

    @AfterEach
    void clearThread() {
        MDC.clear();
    }

    private static String trace() {
        return TRACE.get().orElse("none");
    }

    @ParameterizedTest
    @EnumSource
    void aBindingReachesForksRegionsAndBlockingWork(Waiter waiter) throws Exception {
        Future<List<String>> seen = async(() -> {
            sleep(SOON).await();
            try (var scope = Scope.open()) {
                return all(List.of(
                                async(() -> trace()).timeout(FOREVER).shield(),
                                scope.fork(() -> trace()),
                                scope.fork(blocking(() -> trace())),
                                blocking(() -> scope.fork(() -> trace()).await()),
                                USER.with("ann", async(() -> trace()))))
                        .await();
            }
        });
        assertThat(waiter.await(roost, TRACE.with("t1", seen))).hasSize(5).containsOnly("t1");
    }

    @Test
    void rebindingStaysPrivate() throws Exception {
        Future<String> reader = async(() -> {
            yieldNow().await();
            return trace();
        });
        roost.run(TRACE.with("outer", async(() -> {
            try (var scope = Scope.open()) {
                Task<Void> child = scope.fork(TRACE.with("child", gate.opened()));
                events.addAll(all(List.of(TRACE.with("arm", reader), async(() -> trace())))
                        .await());
                thrownBy(TRACE.with("failed", failing(boom))).await();
                events.add(scope.fork(() -> trace()).await());
                gate.open();
                child.await();
                events.add(trace());
            }
        })));
        assertThat(events).containsExactly("arm", "outer", "outer", "outer");
        assertThat(TRACE.get()).isEmpty();
    }

    @Test
    void aForkInheritsFromItsForkerOrElseFromTheOpener() throws Exception {
        try (var scope = TRACE.call("opener", () -> Scope.supervised(events::add))) {
            assertThat(scope.fork(() -> trace()).await()).isEqualTo("opener");
            assertThat(TRACE.call("forker", () -> scope.fork(() -> trace()).await()))
                    .isEqualTo("forker");
        }
    }

    @Test
    void aBindingOnAThreadCoversItsScopesAndOtherRuntimes() throws Exception {
        try (var other = Roost.builder().workers(1).build()) {
            TRACE.call("t1", () -> {
                try (var scope = Scope.open()) {
                    events.add(scope.fork(() -> trace()).await());
                    return events.add(other.run(async(() -> trace())));
                }
            });
        }
        assertThat(events).containsExactly("t1", "t1");
        assertThat(TRACE.get()).isEmpty();
    }

    @Test
    void aBindingLastsThroughCleanup() {
        assertThatThrownBy(TRACE.with("t1", cleaningUpWith(() -> events.add(trace())))
                        .timeout(SOON)::await)
                .isInstanceOf(TimeoutException.class);
        assertThat(events).containsExactly("t1");
    }

    @Test
    void theCallersTraceIdShowsInEveryChildsLogLines() throws Exception {
        var logger = LoggerFactory.getLogger(ContextTest.class);
        try (var log = new LogEvents(logger.getName())) {
            MDC.put("trace", "t1");
            inTask(() -> {
                try (var scope = Scope.supervised(_ -> logger.warn("handler"))) {
                    scope.fork(() -> {
                        sleep(SOON).await();
                        logger.warn("child");
                    });
                    scope.fork(blocking(() -> logger.warn("blocking")));
                    scope.fork(failing(boom));
                    scope.join().await();
                }
            });
            assertThat(log.all)
                    .hasSize(3)
                    .allSatisfy(line -> assertThat(line.getMDCPropertyMap()).isEqualTo(Map.of("trace", "t1")));
        }
    }

    @Test
    void whatATaskPutsFollowsItAndReachesNoOtherTask() throws Exception {
        try (var scope = Scope.open()) {
            for (int i = 0; i < 200; i++) {
                String id = i % 2 == 0 ? "task " + i : null;
                scope.fork(() -> {
                    assertThat(MDC.get("id")).isNull();
                    assertThat(Tenant.NAME.get()).isNull();
                    if (id != null) {
                        MDC.put("id", id);
                        Tenant.NAME.set(id);
                    }
                    for (int step = 0; step < 5; step++) {
                        sleep(Duration.ofMillis(step)).await();
                        yieldNow().await();
                        assertThat(MDC.get("id")).isEqualTo(id);
                        assertThat(Tenant.NAME.get()).isEqualTo(id);
                    }
                });
            }
            scope.join().await();
        }
    }

    @Test
    void aChildsChangesDoNotReachItsParentAndARemovalLasts() throws Exception {
        inTask(() -> {
            MDC.put("id", "parent");
            try (var scope = Scope.open()) {
                scope.fork(() -> MDC.put("id", "child")).await();
                blocking(() -> MDC.put("id", "blocking")).await();
            }
            assertThat(MDC.get("id")).isEqualTo("parent");
            MDC.remove("id");
            yieldNow().await();
            assertThat(MDC.get("id")).isNull();
        });
    }

    /** Registered as a service. A name of "install" or "capture" makes that method fail. */
    public static final class Tenant implements Propagator<String> {
        static final ThreadLocal<String> NAME = new ThreadLocal<>();

        @Override
        public String capture() {
            return refuse("capture", NAME.get());
        }

        @Override
        public void install(String snapshot) {
            NAME.set(refuse("install", snapshot));
        }

        @Override
        public void clear() {
            NAME.remove();
        }

        private static String refuse(String method, String name) {
            if (method.equals(name)) {
                throw new UnsupportedOperationException(method);
            }
            return name;
        }
    }

    @Test
    void aPropagatorsStateReachesForksAndBlockingWork() throws Exception {
        List<String> seen = Waiter.BLOCK.inScope(roost, scope -> {
            Tenant.NAME.set("acme");
            return all(List.of(scope.fork(() -> Tenant.NAME.get()), blocking(() -> Tenant.NAME.get())))
                    .await();
        });
        assertThat(seen).containsExactly("acme", "acme");
    }

    @ParameterizedTest
    @ValueSource(strings = {"install", "capture"})
    void aPropagatorThatFailsIsLoggedAndNeitherEndsTheTaskNorLeaks(String method) throws Exception {
        try (var log = new LogEvents("dev.roost.executor");
                var single = Roost.builder().workers(1).build()) {
            String afterwards = single.run(async(() -> {
                Tenant.NAME.set(method);
                yieldNow().await();
                return Tenant.NAME.get();
            }));
            assertThat(afterwards).isNull();
            assertThat(log.failures()).anySatisfy(failure -> assertThat(failure).hasMessage(method));
        }
    }

    @Test
    void aScopedValueIsSeenOnlyByBlocksThatItsOwnThreadPolls() throws Exception {
        ScopedValue<String> value = ScopedValue.newInstance();
        Block<Boolean> isBound = () -> value.isBound();
        assertThat(ScopedValue.where(value, "x")
                        .call(() -> List.of(isBound.start().await(), inTask(isBound))))
                .containsExactly(true, false);
    }
}
