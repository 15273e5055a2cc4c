package dev.roost.compiler.lint;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.YieldTree;
import javax.tools.Diagnostic;

/** Finds {@code fork(() -> load())}: a block whose value is a future that it did not await. */
final class UnawaitedResult extends Check {
    UnawaitedResult() {
        super("unawaited", Diagnostic.Kind.ERROR);
    }

    @Override
    void inspect(Node node) {
        if ((givesValue(node) && node.calls(call -> call.result().isLazy()))
                || (isOwnValue(node) && node.type().isLazy() && isReturned(node))) {
            report(
                    node,
                    "This block returns a future without awaiting it, so that work never happens. Add .await(), or"
                            + " pass the future itself in place of the block.");
        }
    }

    private static boolean givesValue(Node node) {
        return node.isBlock() && !node.type().isVoidFunction();
    }

    // An assignment keeps the future. The others only pass on a value, which is inspected where it arises.
    private static boolean isOwnValue(Node node) {
        return switch (node.tree()) {
            case AssignmentTree _, LiteralTree _, ParenthesizedTree _, ConditionalExpressionTree _ -> false;
            case SwitchExpressionTree _ -> false;
            default -> node.tree() instanceof ExpressionTree;
        };
    }

    private static boolean isReturned(Node value) {
        Node user = value.parent();
        return switch (user.tree()) {
            case ReturnTree _, LambdaExpressionTree _ -> givesValue(value.body());
            case ParenthesizedTree _, ConditionalExpressionTree _ -> isReturned(user);
            case YieldTree _, CaseTree _ ->
                user.ancestryInBody()
                        .filter(node -> node.tree() instanceof SwitchExpressionTree)
                        .findFirst()
                        .filter(UnawaitedResult::isReturned)
                        .isPresent();
            default -> false;
        };
    }
}
