package dev.roost.compiler.lint;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import java.util.Optional;

/** Recognises tests that make a call only to see it throw. */
final class Assertions {
    private Assertions() {}

    /** Tells whether {@code call} ends the callback of an {@code assertThrows}, or is followed by {@code fail()}. */
    static boolean expectFailureOf(Node call) {
        if (call.isFunction()) {
            return call.type().isFromTestLibrary();
        }
        Node statement = call.parent();
        if (statement.tree() instanceof ExpressionStatementTree) {
            Optional<Node> next = statement.nextStatement();
            if (next.isPresent()) {
                return next.get().tree() instanceof ExpressionStatementTree following
                        && next.get().child(following.getExpression()).calls(Assertions::isFail);
            }
        }
        return call.body().tree() instanceof LambdaExpressionTree
                && call.body().type().isFromTestLibrary();
    }

    private static boolean isFail(Call call) {
        return call.name().startsWith("fail") && call.owner().isFromTestLibrary();
    }
}
