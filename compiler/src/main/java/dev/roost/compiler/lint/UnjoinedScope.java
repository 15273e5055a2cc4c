package dev.roost.compiler.lint;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.WhileLoopTree;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Finds a scope that closes straight after a fork, which cancels the work. Most likely a join was forgotten. */
final class UnjoinedScope extends Check {
    private static final Set<String> QUICK_PACKAGES = Set.of("java.lang", "java.util", "java.time");

    UnjoinedScope() {
        super("unjoined", Diagnostic.Kind.WARNING);
    }

    @Override
    void inspect(Node node) {
        if (!Awaits.isResource(node) || !node.type().isScope()) {
            return;
        }
        var statement = (TryTree) node.parent().tree();
        Node body = node.parent().child(statement.getBlock());
        Element scope = node.element().orElse(null);
        // A later resource that waits as it closes gives the children time too.
        if (statement.getResources().stream()
                .dropWhile(resource -> !node.is(resource))
                .skip(1)
                .map(node.parent()::child)
                .anyMatch(later -> Awaits.at(later) && !later.type().isScope())) {
            return;
        }
        body.descendants()
                .filter(each -> forks(each, scope) || excuses(each, body))
                .reduce((_, later) -> later)
                .filter(last -> forks(last, scope))
                .ifPresent(fork -> report(
                        fork,
                        "Nothing is awaited between this fork and the end of its scope, which cancels the task. Await"
                                + " the scope's join() first, or call its cancel() to show the intent."));
    }

    private static boolean forks(Node node, @Nullable Element scope) {
        return node.calls(call -> call.isNamed("fork")
                && call.receiver().filter(receiver -> receiver.denotes(scope)).isPresent());
    }

    /** Tells whether {@code node} gives earlier forks time to run, or shows that they are meant to be cancelled. */
    private static boolean excuses(Node node, Node body) {
        return switch (node.tree()) {
            case ThrowTree _ -> node.parent().is(body.tree());
            // A server's loop: whatever ends it is meant to end the connections.
            case WhileLoopTree _, DoWhileLoopTree _ -> node.contains(part -> waits(part, body));
            case ForLoopTree loop when loop.getCondition() == null -> node.contains(part -> waits(part, body));
            default -> waits(node, body);
        };
    }

    private static boolean waits(Node node, Node body) {
        boolean waits = Awaits.at(node)
                || node.calls(call -> BlockingCall.blocks(call)
                        || (call.isNamed("cancel")
                                && (call.owner().isScope() || call.owner().isTask()))
                        || (!body.body().isBlock() && mayTakeLong(call)));
        return waits && node.ancestry().takeWhile(each -> !each.is(body.tree())).noneMatch(Node::isBlock);
    }

    // On an ordinary thread any call may wait, or be the main work beside a forked helper.
    private static boolean mayTakeLong(Call call) {
        return !QUICK_PACKAGES.contains(call.packageName())
                && !call.owner().is("java.io.PrintStream")
                && !call.result().isFuture();
    }
}
