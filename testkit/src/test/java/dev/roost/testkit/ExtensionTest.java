package dev.roost.testkit;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import dev.roost.sync.Channel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** What JUnit reports for tests that use the annotations. */
class ExtensionTest {
    private static final ThreadLocal<Boolean> LAUNCHING = ThreadLocal.withInitial(() -> false);
    private static final String WHEN_LAUNCHED = "dev.roost.testkit.ExtensionTest#isLaunching";
    private static final List<String> SEEN = new CopyOnWriteArrayList<>();
    private static final CountDownLatch RESCUE = new CountDownLatch(1);

    @EnabledIf(WHEN_LAUNCHED)
    static class Samples {
        @AsyncTest
        void throwsItsOwn() throws IOException {
            throw new IOException("own");
        }

        @AsyncTest
        void leaksATask() {
            Scope scope = Scope.supervised(_ -> {});
            scope.fork(() -> {
                try {
                    sleep(ofHours(1)).await();
                } finally {
                    SEEN.add("cancelled");
                }
            });
        }

        @EachReactor
        void leaksASocket() throws IOException {
            var _ = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        }

        @AsyncTest
        void deadlocks() throws Exception {
            try (var scope = Scope.open()) {
                scope.fork(() -> Channel.bounded(1).receive().await()).await();
            }
        }

        @AsyncTest
        @Timeout(1)
        @SuppressWarnings({"roost:unjoined", "roost:blocking"})
        void hangsInClosing() {
            try (var scope = Scope.open()) {
                scope.fork(async(() -> RESCUE.await()));
            }
        }

        @EachReactor
        void notesItsReactor(Roost roost, TestInfo info) {
            assertThat(roost.reactorName()).isEqualTo(info.getDisplayName());
            SEEN.add(Roost.current().reactorName());
        }

        @EachReactor
        void wantsVirtualTime(VirtualTime time) {
            SEEN.add(time.elapsed().toString());
        }

        @Simulation(runs = 9)
        void failsOnItsThirdSeed(TestInfo info) {
            assertThat(info.getDisplayName()).isNotEqualTo("seed 3");
        }

        @Simulation(runs = 2)
        void aborts() {
            abort("not here");
        }
    }

    @EnabledIf(WHEN_LAUNCHED)
    static class WithLifecycle {
        private Scope scope;

        @BeforeEach
        void open() {
            scope = Scope.supervised(_ -> {});
            scope.fork(sleep(ofHours(9)));
        }

        @AsyncTest
        void sleeps() throws Exception {
            sleep(ofHours(1)).await();
        }

        @AfterEach
        void close(VirtualTime time) throws Exception {
            scope.join().await();
            scope.close();
            SEEN.add(time.elapsed().toString());
        }
    }

    @BeforeEach
    void forget() {
        SEEN.clear();
    }

    @Test
    void aTestsOwnFailureIsReportedAsItIs() {
        assertThat(failureOf("throwsItsOwn")).isInstanceOf(IOException.class).hasMessage("own");
    }

    @Test
    void aLeakedTaskFailsTheTestAndIsEnded() {
        assertThat(failureOf("leaksATask")).hasMessageContainingAll("left tasks running", "1 task");
        assertThat(SEEN).containsExactly("cancelled");
    }

    @Test
    void aLeakedSocketFailsTheTest() {
        assertThat(failureOf("leaksASocket")).hasMessageContaining("left sockets open: 1");
    }

    @Test
    void aDeadlockFailsWithTheTaskTree() {
        assertThat(failureOf("deadlocks")).hasMessageContainingAll("Deadlock", "1 task", "ExtensionTest.java:");
    }

    @Test
    void aHangThatIgnoresInterruptsFailsWithTheTaskTree() {
        try {
            Throwable failure = failureOf("hangsInClosing");
            assertThat(failure).isInstanceOf(TimeoutException.class);
            assertThat(failure.getSuppressed()[0]).hasMessageContainingAll("Timed out", "roost-");
        } finally {
            RESCUE.countDown();
        }
    }

    @Test
    void eachReactorGetsOneRun() {
        Events runs = launch(sample("notesItsReactor"));
        assertThat(runs.succeeded().count()).isEqualTo(SEEN.size());
        assertThat(SEEN).contains("nio", Roost.current().reactorName()).doesNotHaveDuplicates();
    }

    @Test
    void virtualTimeIsRefusedOnRealTime() {
        assertThat(failureOf("wantsVirtualTime")).hasMessageContaining("VirtualTime comes with @AsyncTest");
    }

    @Test
    void aSimulationStopsAtItsFirstFailureAndNamesTheSeed() {
        launch(sample("failsOnItsThirdSeed"))
                .assertStatistics(runs -> runs.succeeded(2).failed(1));
        assertThat(failureOf("failsOnItsThirdSeed")).hasMessageContaining("-Droost.seed=3");
    }

    @Test
    void propertiesChooseTheSeeds() {
        launchWith("roost.seed", "3").assertStatistics(runs -> runs.started(1).failed(1));
        launchWith("roost.runs", "2").assertStatistics(runs -> runs.started(2).succeeded(2));
    }

    @Test
    void aFailedAssumptionIsNoFailure() {
        launch(sample("aborts")).assertStatistics(runs -> runs.aborted(2).failed(0));
    }

    @Test
    void theMethodsAroundATestShareItsRuntime() {
        launch(selectClass(WithLifecycle.class)).assertStatistics(runs -> runs.succeeded(1));
        assertThat(SEEN).containsExactly("PT9H");
    }

    /** The samples fail on purpose, so an IDE that finds them must skip them. */
    static boolean isLaunching() {
        return LAUNCHING.get();
    }

    private static Events launchWith(String property, String value) {
        String before = System.setProperty(property, value);
        try {
            return launch(sample("failsOnItsThirdSeed"));
        } finally {
            System.getProperties().compute(property, (_, _) -> before);
        }
    }

    private static Throwable failureOf(String sample) {
        return launch(sample(sample))
                .failed()
                .list()
                .getFirst()
                .getRequiredPayload(TestExecutionResult.class)
                .getThrowable()
                .orElseThrow();
    }

    private static DiscoverySelector sample(String name) {
        return Arrays.stream(Samples.class.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .map(method -> selectMethod(Samples.class, method))
                .findFirst()
                .orElseThrow();
    }

    private static Events launch(DiscoverySelector selector) {
        LAUNCHING.set(true);
        try {
            return EngineTestKit.engine("junit-jupiter")
                    .selectors(selector)
                    .execute()
                    .testEvents();
        } finally {
            LAUNCHING.remove();
        }
    }
}
