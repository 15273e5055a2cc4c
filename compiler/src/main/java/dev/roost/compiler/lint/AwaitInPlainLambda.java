package dev.roost.compiler.lint;

import javax.tools.Diagnostic;

/** Finds {@code futures.forEach(f -> f.awaitUnchecked())} in a block: the lambda is no block, so it cannot suspend. */
final class AwaitInPlainLambda extends Check {
    AwaitInPlainLambda() {
        super("lambda", Diagnostic.Kind.ERROR);
    }

    @Override
    void inspect(Node node) {
        if (Awaits.at(node) && !Awaits.suspends(node) && !node.isBlock() && Callers.runsInBlock(node)) {
            report(
                    node,
                    Awaits.describe(node) + " is in a plain lambda or method reference that runs within an async"
                            + " block, where it cannot suspend. Await in the block itself, with a loop or Async.all.");
        }
    }
}
