package dev.roost.compiler.lint;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.WhileLoopTree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.Diagnostic;

/** Finds a block that suspends between {@code lock()} and {@code unlock()}. It may resume on another thread. */
final class AwaitUnderLock extends Check {
    AwaitUnderLock() {
        super("lock", Diagnostic.Kind.WARNING);
    }

    @Override
    void inspect(Node node) {
        if (Awaits.suspends(node)) {
            node.ancestryInBody()
                    .flatMap(AwaitUnderLock::acquisitionsBefore)
                    .filter(acquisition -> isReleasedOnlyAfter(node, acquisition))
                    .findFirst()
                    .ifPresent(acquisition -> report(
                            node,
                            Awaits.describe(node) + " comes while " + lock(acquisition) + " is held. That lock belongs"
                                    + " to a thread, and the block may resume on another. Unlock first, or use"
                                    + " dev.roost.sync.Mutex."));
        }
    }

    /** Returns the calls that have surely taken a lock by the time {@code node} starts, among its parent's parts. */
    private static Stream<Call> acquisitionsBefore(Node node) {
        if (node.parent().tree() instanceof IfTree guard && node.is(guard.getThenStatement())) {
            return tried(node.parent().child(guard.getCondition()), true).stream();
        }
        return node.siblings().stream()
                .takeWhile(statement -> !statement.is(node.tree()))
                .flatMap(statement -> acquisitionBy(statement).stream());
    }

    private static Optional<Call> acquisitionBy(Node node) {
        return switch (node.tree()) {
            case ExpressionStatementTree statement ->
                onLock(node.child(statement.getExpression()), "lock", "lockInterruptibly");
            case IfTree guard -> tried(node.child(guard.getCondition()), false);
            case WhileLoopTree loop -> tried(node.child(loop.getCondition()), false);
            default -> Optional.empty();
        };
    }

    /** Returns the {@code tryLock} that has succeeded whenever {@code condition} is {@code outcome}. */
    private static Optional<Call> tried(Node condition, boolean outcome) {
        return switch (condition.tree()) {
            case ParenthesizedTree inner -> tried(condition.child(inner.getExpression()), outcome);
            case UnaryTree not
            when not.getKind() == Tree.Kind.LOGICAL_COMPLEMENT -> tried(condition.child(not.getExpression()), !outcome);
            default -> onLock(condition, "tryLock").filter(_ -> outcome);
        };
    }

    private static boolean isReleasedOnlyAfter(Node await, Call acquisition) {
        List<Node> events = await.body()
                .descendants()
                .dropWhile(node -> !node.is(acquisition.node().tree()))
                .filter(node -> node.is(await.tree())
                        || onLock(node, "unlock")
                                .filter(release -> lock(release).equals(lock(acquisition)))
                                .isPresent())
                .toList();
        return events.size() > 1 && events.getFirst().is(await.tree());
    }

    private static Optional<Call> onLock(Node node, String... names) {
        return node.call().filter(call -> call.isNamed(names) && call.owner().is("java.util.concurrent.locks.Lock"));
    }

    private static String lock(Call call) {
        return call.receiver()
                .map(receiver -> receiver.tree().toString().replaceFirst("^this\\.", ""))
                .orElse("this");
    }
}
