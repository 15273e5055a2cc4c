package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.diagnostics.Fixtures.eventually;
import static dev.roost.tests.diagnostics.Fixtures.forever;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.executor.RoostMXBean;
import dev.roost.scope.Scope;
import dev.roost.scope.TaskTree;
import dev.roost.tests.support.ChildJvm;
import dev.roost.tests.support.LogEvents;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.logging.LogManager;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.timer.Timer;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("roost:blocking") // some tasks hold their worker on purpose
class ManagementTest {
    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @Test
    void theBeanGivesMetricsAndDumpsUntilTheRuntimeCloses() throws Exception {
        Roost roost = Roost.builder().workers(2).build();
        var name = new ObjectName(roost.registerMBean());
        try (roost;
                var _ = roost.enter();
                var scope = Scope.open()) {
            scope.fork(forever()).named("sleeper");
            RoostMXBean bean = JMX.newMXBeanProxy(server, name, RoostMXBean.class);
            eventually().until(() -> bean.getTimers() == 1);

            assertThat(roost.registerMBean()).isEqualTo(name.toString());
            assertThat(server.getAttribute(name, "LiveTasks")).isEqualTo(1L);
            assertThat(bean.getQueueDepths()).containsExactly(0, 0);
            assertThat(bean.dumpTasks()).contains("task \"sleeper\"");
            assertThat(bean.dumpTasksAsJson()).contains("\"name\":\"sleeper\"");
        }
        assertThat(server.isRegistered(name)).isFalse();
        assertThatIllegalStateException().isThrownBy(roost::registerMBean);
    }

    @Test
    void aNameThatIsTakenIsLeftToItsOwner() throws Exception {
        try (var roost = Roost.builder().build()) {
            ObjectName usual = usualName(roost);
            server.registerMBean(new Timer(), usual);
            assertThat(roost.registerMBean()).isEqualTo(usual + ".2");
            server.unregisterMBean(usual);
        }
    }

    @Test
    void aRuntimeThatHasGoneIdleRegistersItselfAndFeedsARecording(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("recording.jfr");
        try (var _ = new LogEvents("dev.roost");
                var recording = new Recording();
                var roost = Roost.builder().workers(2).build();
                var _ = roost.enter();
                var scope = Scope.supervised(_ -> {})) {
            recording.enable("dev.roost.Statistics").with("period", "endChunk");
            recording.enable("dev.roost.TaskTree");
            recording.start();
            scope.fork(forever()).named("sleeper");
            eventually().until(() -> server.isRegistered(usualName(roost)));

            var release = new CountDownLatch(1);
            var task = scope.fork(() -> {
                        release.await();
                        throw new IOException("secret");
                    })
                    .named("culprit");
            eventually().until(() -> roost.metrics().stalls() == 1);
            release.countDown();
            eventually().until(task::isDone);
            recording.stop();
            recording.dump(file);
        }
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        assertThat(of(events, "Statistics")).anyMatch(event -> event.getLong("stalls") == 1);
        assertThat(of(events, "TaskTree"))
                .anyMatch(event -> event.getString("tree").contains("task \"sleeper\""));
        assertThat(of(events, "WorkerBlocked"))
                .anyMatch(event -> event.getString("stack").contains("ManagementTest.java"));
        assertThat(of(events, "TaskFailed")).singleElement().satisfies(event -> {
            assertThat(event.getString("task")).isEqualTo("culprit");
            assertThat(event.getClass("failure").getName()).isEqualTo("java.io.IOException");
        });
    }

    private static List<RecordedEvent> of(List<RecordedEvent> events, String name) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals("dev.roost." + name))
                .toList();
    }

    private static ObjectName usualName(Roost roost) throws Exception {
        return new ObjectName(
                "dev.roost:type=Runtime,name=" + TaskTree.of(roost).toString().split(":", -1)[0]);
    }

    @Test
    void aRuntimeLetsTheApplicationSetUpLoggingAndJmxFirst() throws Exception {
        assertThat(ChildJvm.run(LateSetUp.class, List.of())).contains("servers: 0", "$OwnLogManager", "beans: 1");
    }

    @Test
    void anApplicationThatSetsUpJmxItselfCanOptOut() throws Exception {
        assertThat(ChildJvm.run(OptedOut.class, List.of("-Droost.jmx=false"))).contains("beans: 0");
    }

    @Test
    void aJdkWithoutJmxOrJfrWillDo() throws Exception {
        List<String> options = List.of("--limit-modules=java.base,java.xml");
        assertThat(ChildJvm.run(Outlasting.class, options)).isEqualToIgnoringNewLines("failed: 1");
    }

    /** Returns a runtime that has lived for longer than it waits to publish itself. */
    private static Roost settled() throws Exception {
        Roost roost = Roost.builder().build();
        roost.run(ready(1));
        Thread.sleep(1300);
        return roost;
    }

    private static int beans() throws Exception {
        return ManagementFactory.getPlatformMBeanServer()
                .queryNames(new ObjectName("dev.roost:*"), null)
                .size();
    }

    static final class Outlasting {
        static void main() throws Exception {
            try (var roost = Roost.builder().build()) {
                roost.run(sleep(Duration.ofMillis(1300)));
                try {
                    roost.run((Future<Void>) _ -> {
                        throw new IOException();
                    });
                } catch (IOException _) {
                    System.out.println("failed: " + roost.metrics().failedTasks());
                }
            }
        }
    }

    static final class LateSetUp {
        static void main() throws Exception {
            try (var _ = settled()) {
                System.out.println(
                        "servers: " + MBeanServerFactory.findMBeanServer(null).size());
                System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
                System.out.println(LogManager.getLogManager().getClass());
                eventually().until(() -> beans() > 0);
                System.out.println("beans: " + beans());
            }
        }
    }

    static final class OptedOut {
        static void main() throws Exception {
            beans();
            try (var _ = settled()) {
                System.out.println("beans: " + beans());
            }
        }
    }

    public static final class OwnLogManager extends LogManager {}
}
