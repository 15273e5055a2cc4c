package dev.roost.compiler.lint;

import com.sun.source.tree.Tree;
import java.util.HashSet;
import java.util.Set;
import javax.tools.Diagnostic;

/** Finds a block that calls a plain method of its class that awaits. Only the block's own code can suspend. */
final class IndirectAwait extends Check {
    IndirectAwait() {
        super("indirect", Diagnostic.Kind.WARNING);
    }

    @Override
    void inspect(Node node) {
        node.call()
                .filter(call -> !Awaits.at(node) && Callers.runsInBlock(node) && awaits(call, new HashSet<>()))
                .ifPresent(call -> report(
                        node,
                        call.label() + " awaits, but is a plain method, so it cannot suspend this block and will"
                                + " throw. Make it return async(() -> ...), and await that here."));
    }

    private boolean awaits(Call call, Set<Tree> seen) {
        return call.declaration()
                .filter(method -> seen.add(method.tree()))
                .filter(method ->
                        method.contains(node -> (Awaits.at(node) || node.call().isPresent())
                                && Callers.runsIn(node, method)
                                && (Awaits.at(node) ? !isSuppressed(node) : node.calls(next -> awaits(next, seen)))))
                .isPresent();
    }
}
