package dev.roost.compiler.lint;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.Tree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.tools.Diagnostic;

/** Finds {@code Thread.sleep} and its like in a block, where they hold up every other task of the worker. */
final class BlockingCall extends Check {
    private static final String CONCURRENT = "java.util.concurrent.";
    private static final String SLEEP = "Await Async.sleep instead.";
    private static final String CHANNEL = "Use dev.roost.sync.Channel, or await Async.blocking(() -> ...).";
    private static final String OFFLOAD = "Await Async.blocking(() -> ...) instead.";

    /** Methods that block. A name that ends in "*" stands for the overloads that take a time limit. */
    private record Family(String type, String remedy, Set<String> methods) {
        Family(String type, String remedy, String methods) {
            this(type, remedy, Set.of(methods.split(" ")));
        }

        boolean has(Call call) {
            return call.owner().is(type)
                    && (methods.contains(call.name()) || (methods.contains(call.name() + "*") && isTimed(call)));
        }
    }

    private static final List<Family> FAMILIES = List.of(
            new Family("java.lang.Thread", SLEEP, "sleep"),
            new Family("java.lang.Thread", OFFLOAD, "join"),
            new Family("java.lang.Object", OFFLOAD, "wait"),
            new Family("java.lang.Process", OFFLOAD, "waitFor"),
            new Family(CONCURRENT + "TimeUnit", SLEEP, "sleep"),
            new Family(CONCURRENT + "Future", OFFLOAD, "get join"),
            new Family(
                    CONCURRENT + "Semaphore",
                    "Use dev.roost.sync.Semaphore.",
                    "acquire acquireUninterruptibly tryAcquire*"),
            new Family(CONCURRENT + "CountDownLatch", OFFLOAD, "await"),
            new Family(CONCURRENT + "CyclicBarrier", OFFLOAD, "await"),
            new Family(CONCURRENT + "Phaser", OFFLOAD, "arriveAndAwaitAdvance awaitAdvance"),
            new Family(CONCURRENT + "BlockingQueue", CHANNEL, "take takeFirst takeLast poll*"),
            new Family(CONCURRENT + "ArrayBlockingQueue", CHANNEL, "put offer*"),
            new Family(CONCURRENT + "SynchronousQueue", CHANNEL, "put offer*"),
            new Family(CONCURRENT + "ExecutorService", OFFLOAD, "awaitTermination invokeAll invokeAny"),
            new Family(CONCURRENT + "locks.Condition", OFFLOAD, "await awaitNanos awaitUninterruptibly awaitUntil"),
            new Family(CONCURRENT + "locks.LockSupport", SLEEP, "park parkNanos parkUntil"),
            new Family("java.net.ServerSocket", "Use dev.roost.io.TcpListener.", "accept"),
            new Family("java.net.Socket", "Use dev.roost.io.TcpStream.", "connect"),
            new Family("java.net.URL", OFFLOAD, "openStream"),
            new Family("java.net.http.HttpClient", OFFLOAD, "send"),
            new Family("java.sql.DriverManager", OFFLOAD, "getConnection"),
            new Family("java.sql.Statement", OFFLOAD, "execute executeQuery executeUpdate executeBatch"));

    BlockingCall() {
        super("blocking", Diagnostic.Kind.WARNING);
    }

    static boolean blocks(Call call) {
        return family(call).isPresent();
    }

    @Override
    void inspect(Node node) {
        node.call()
                .ifPresent(call -> family(call)
                        .filter(_ -> Callers.runsInBlock(node) && !isKnownDone(call))
                        .ifPresent(family -> report(
                                node,
                                call.label() + " blocks a worker thread, and its other tasks with it. "
                                        + family.remedy())));
    }

    private static Optional<Family> family(Call call) {
        return FAMILIES.stream().filter(family -> family.has(call)).findFirst();
    }

    private static boolean isTimed(Call call) {
        return call.method().getParameters().stream()
                .anyMatch(parameter -> parameter.asType().toString().equals(CONCURRENT + "TimeUnit"));
    }

    // if (stage.isDone()) stage.join()
    private static boolean isKnownDone(Call call) {
        return call.owner().is(CONCURRENT + "Future")
                && call.node().ancestryInBody().anyMatch(node -> switch (node.parent()
                        .tree()) {
                    case IfTree guard -> node.is(guard.getThenStatement()) && asksIfDone(node, guard.getCondition());
                    case ConditionalExpressionTree guard ->
                        node.is(guard.getTrueExpression()) && asksIfDone(node, guard.getCondition());
                    default -> false;
                });
    }

    private static boolean asksIfDone(Node branch, Tree condition) {
        return branch.parent().child(condition).contains(node -> node.calls(call -> call.isNamed("isDone")));
    }
}
