package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.diagnostics.Fixtures.HOUR;
import static dev.roost.tests.diagnostics.Fixtures.LOOPBACK;
import static dev.roost.tests.diagnostics.Fixtures.eventually;
import static dev.roost.tests.diagnostics.Fixtures.forever;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Resource;
import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import dev.roost.scope.TaskLocal;
import dev.roost.scope.TaskTree;
import dev.roost.sync.Channel;
import dev.roost.sync.Mutex;
import dev.roost.tests.support.LogEvents;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SuppressWarnings("roost:blocking") // some tasks hold their worker on purpose
class TaskTreeTest {
    private final Roost roost = Roost.builder().workers(2).build();
    private Resource entered;

    @BeforeEach
    void enter() {
        entered = roost.enter();
    }

    @AfterEach
    void close() {
        entered.close();
        roost.close();
    }

    private static Future<Void> outer() {
        return async(() -> {
            yieldNow().await();
            inner().timeout(HOUR).await(); // outer awaits
        });
    }

    private static Future<Void> inner() {
        return async(() -> {
            forever().await(); // inner awaits
        });
    }

    @Test
    void showsTheFileAndLineOfEachAwaitAndOfTheFork() throws Exception {
        try (var scope = Scope.open()) {
            Future<Void> parent = async(() -> {
                try (var nested = Scope.supervised(_ -> {})) {
                    nested.fork(outer()).named("child"); // forks
                    nested.join().await(); // joins
                }
            });
            scope.fork(parent).named("parent"); // outer fork
            String expected =
                    """
                      scope open
                        task "parent" waiting, forked at %s
                          | at %s
                          | joining a scope
                          supervised scope open
                            task "child" waiting, forked at %s
                              | at %s
                              | timeout PT1H
                              | at %s
                              | sleep PT1H
                    """.formatted(at("outer fork"), at("joins"), at("forks"), at("outer awaits"), at("inner awaits"));
            eventually().untilAsserted(() -> assertThat(brief()).endsWith(expected));
            assertThat(text()).contains(": 2 tasks\n", "at " + TaskTreeTest.class.getName() + ".inner(");
        }
    }

    @Test
    void seesThroughWrappersAndIntoEachArm() throws Exception {
        var channel = Channel.<Void>bounded(1);
        try (var scope = Scope.supervised(_ -> {})) {
            Future<Void> wrapped = new TaskLocal<String>()
                    .with("value", inner().map(_ -> (Void) null).recover(_ -> null));
            scope.fork(race(wrapped, channel.receive().shield(), forever(), forever())); // races
            String expected = """
                        task waiting, forked at %s
                          | race of 4
                          arm waiting
                            | at %s
                            | sleep PT1H
                          arm waiting
                            | shield
                            | receiving from a channel
                          2 x arm waiting
                            | sleep PT1H
                    """.formatted(at("races"), at("inner awaits"));
            try {
                eventually().untilAsserted(() -> assertThat(brief()).endsWith(expected));
                scope.cancel();
                eventually()
                        .untilAsserted(() -> assertThat(brief())
                                .contains("task waiting, cancelled", "| shield")
                                .doesNotContain("sleep"));
            } finally {
                channel.close();
            }
        }
    }

    @Test
    void saysWhatEachLeafWaitsFor() throws Exception {
        var mutex = new Mutex();
        try (var _ = mutex.lock().await();
                var listener = TcpListener.bind(LOOPBACK);
                var client = TcpStream.connect(listener.localAddress()).await();
                var _ = listener.accept().await();
                var scope = Scope.open()) {
            scope.fork(listener.accept());
            scope.fork(client.read(ByteBuffer.allocate(1)));
            scope.fork(mutex.lock());
            Task<Void> sleeper = scope.fork(forever()).named("sleeper");
            scope.fork(sleeper.watch());
            scope.fork((Future<Void>) _ -> Poll.pending());
            awaitText(
                    "| accepting a connection",
                    "| reading from a socket",
                    "| acquiring a lock or permit",
                    "| task \"sleeper\"",
                    "| a lambda in TaskTreeTest");
        }
    }

    @Test
    void foldsSiblingsOnlyWhenTheirWholeSubtreesMatch() throws Exception {
        try (var scope = Scope.open()) {
            for (int i = 0; i < 10; i++) {
                scope.fork(parentOf(i < 7 ? 2 : 3));
            }
            awaitText(": 33 tasks\n", "\n    7 x task", "\n        2 x task", "\n    3 x task", "\n        3 x task");
        }
    }

    private static Future<Void> parentOf(int children) {
        return async(() -> {
            try (var scope = Scope.open()) {
                for (int i = 0; i < children; i++) {
                    scope.fork(forever());
                }
                scope.join().await();
            }
        });
    }

    @Test
    void foldsAMillionTasksIntoAFewLines() throws Exception {
        try (var scope = Scope.open()) {
            for (int i = 0; i < 1_000_000; i++) {
                scope.fork((Future<Void>) _ -> Poll.pending());
            }
            eventually().until(() -> roost.metrics().liveTasks() == 1_000_000);
            awaitText("1000000 x task waiting");
        }
    }

    @Test
    void walksAChainOfTasksDeeperThanAStackAndWritesItInLinearSpace() throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(descendants(20_000));
            eventually().until(() -> roost.metrics().timers() == 1);
            TaskTree tree = TaskTree.of(roost);
            assertThat(tree.taskCount()).isEqualTo(20_001);
            assertThat(tree.toString()).contains("[depth 40002] task").hasSizeLessThan(20_000 * 1000);
            assertThat(tree.toJson()).contains("{\"id\":40002,\"parent\":40001,");
        }
    }

    private static Future<Void> descendants(int depth) {
        return depth == 0
                ? forever()
                : async(() -> {
                    try (var scope = Scope.open()) {
                        scope.fork(descendants(depth - 1)).await();
                    }
                });
    }

    @Test
    void canBeTakenWhileTasksComeAndGo() throws Exception {
        var stop = new AtomicBoolean();
        try (var scope = Scope.open()) {
            for (int i = 0; i < 4; i++) {
                scope.fork(() -> {
                    while (!stop.get()) {
                        race(descendants(5), parentOf(40), yieldNow()).await();
                    }
                });
            }
            for (int i = 0; i < 60; i++) {
                TaskTree tree = TaskTree.of(roost);
                assertThat(tree.taskCount()).isBetween(4L, 4L * 47);
                assertThat(tree.toString()).doesNotContain("threw");
            }
            stop.set(true);
            scope.join().await();
        }
    }

    @Test
    void showsTheStackOfATaskThatIsRunning() throws Exception {
        var release = new CountDownLatch(1);
        try (var _ = new LogEvents("dev.roost");
                var scope = Scope.open()) {
            scope.fork(() -> {
                release.await(); // holds the worker
            });
            try {
                awaitText("task running", at("holds the worker"), "CountDownLatch.await");
            } finally {
                release.countDown();
            }
        }
    }

    @Test
    void showsBlockingWorkWithItsStackAndItsScopes() throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(blocking(() -> {
                try (var nested = Scope.open()) {
                    nested.fork(forever()).named("grandchild");
                    new CountDownLatch(1).await(); // blocks
                }
            }));
            awaitText("\n      blocking work running", at("blocks"), "\n          task \"grandchild\" waiting");
        }
    }

    @Test
    void showsAThreadThatIsBlockedInAnAwait() throws Exception {
        Thread thread = Thread.ofVirtual().name("visitor").start(() -> {
            try (var _ = roost.enter()) {
                assertThatThrownBy(() -> {
                            inner().await(); // thread awaits
                        })
                        .isInstanceOf(InterruptedException.class);
            }
        });
        String expected = "thread \"visitor\" waiting\n  | at %s\n  | at %s\n  | sleep PT1H\n"
                .formatted(at("thread awaits"), at("inner awaits"));
        eventually().untilAsserted(() -> assertThat(brief()).endsWith(expected));
        thread.interrupt();
        thread.join();
        assertThat(text()).endsWith(": 0 tasks\n");
    }

    @Test
    void showsADetachedRegionThatHasTasks() throws Exception {
        Region region = Region.detached(() -> {});
        Future<Void> future = parentOf(2);
        region.poll(future);
        awaitText("detached region open\n", "| joining a scope", "2 x task waiting");
        region.cancel();
        eventually().until(() -> TaskTree.of(roost).taskCount() == 0);
        eventually()
                .untilAsserted(
                        () -> assertThatThrownBy(() -> region.poll(future)).isInstanceOf(Cancelled.class));
    }

    @Test
    void writesJsonAndKeepsUsersTextOnItsLine() throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(describedBy(description -> description.line("a\nb"))).named("\"x\"\\\r\n\u001b\u2028\ud800é");
            String name = "\"\\\"x\\\"\\\\\\r\\n\\u001b\\u2028\\ud800é\"";
            awaitText("task " + name + " waiting", "\n      | a\\nb\n");
            assertThat(TaskTree.of(roost).toJson().replaceAll("forkedAt\":\"[^\"]*", "forkedAt\":\"here"))
                    .startsWith("{\"runtime\":\"roost-")
                    .contains(",\"tasks\":1,\"entries\":[\n{\"id\":0,\"parent\":null,\"count\":1,\"kind\":\"thread\"")
                    .endsWith("{\"id\":2,\"parent\":1,\"count\":1,\"kind\":\"task\",\"name\":" + name
                            + ",\"state\":\"waiting\",\"cancelled\":false,\"forkedAt\":\"here\","
                            + "\"awaits\":[\"a\\nb\"]}\n]}\n");
        }
    }

    @Test
    void survivesDescriptionsThatThrowOrGoInCircles() throws Exception {
        Future<?>[] circles = new Future<?>[2];
        circles[0] = describedBy(description -> description.line("again").awaits(circles[0]));
        circles[1] = describedBy(description -> description.awaits(circles[1]).awaits(circles[1]));
        try (var scope = Scope.open()) {
            scope.fork(describedBy(_ -> {
                throw new IllegalStateException();
            }));
            scope.fork(circles[0]);
            scope.fork(circles[1]);
            awaitText("describe threw java.lang.IllegalStateException", "| again (100000 times)", "2 x arm");
        }
    }

    @Test
    void countsATaskFromItsForkToItsEnd() throws Exception {
        try (var scope = Scope.open()) {
            assertThat(TaskTree.of(roost).taskCount()).isZero();
            scope.fork(forever());
            assertThat(TaskTree.of(roost).taskCount()).isOne();
            scope.cancel();
            scope.join().await();
            assertThat(TaskTree.of(roost).taskCount()).isZero();
        }
    }

    private static Future<Void> describedBy(Consumer<Description> describer) {
        return new Future<>() {
            @Override
            public Poll<Void> poll(Context cx) {
                return Poll.pending();
            }

            @Override
            public void describe(Description description) {
                describer.accept(description);
            }
        };
    }

    private void awaitText(String... parts) {
        eventually().untilAsserted(() -> assertThat(text()).contains(parts));
    }

    private String text() {
        return TaskTree.of(roost).toString();
    }

    /** Returns the text with each place cut down to its file and line. */
    private String brief() {
        return text().replaceAll("at \\S+\\((\\S+)\\)", "at $1");
    }

    private static String at(String mark) throws Exception {
        return Fixtures.lineOf(TaskTreeTest.class, mark);
    }
}
