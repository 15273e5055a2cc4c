package dev.roost.compiler.lint;

import javax.tools.Diagnostic;

/** Finds {@code futures.forEach(f -> f.awaitUnchecked())} in a block: the lambda is no block, so it cannot suspend. */
final class AwaitInPlainLambda extends Check {
    AwaitInPlainLambda() {
        super("lambda", Diagnostic.Kind.ERROR);
    }

    @Override
    void inspect(Node node) {
        if (Awaits.at(node) && !Awaits.suspends(node) && !node.isBlock() && Callers.runsInPoll(node)) {
            report(
                    node,
                    Awaits.describe(node) + " is in a plain lambda or method reference that runs within an async"
                            + " block or a future, where it cannot suspend. Await directly in a block: use a loop,"
                            + " Async.all, or a stream's mapConcurrent.");
        }
    }
}
