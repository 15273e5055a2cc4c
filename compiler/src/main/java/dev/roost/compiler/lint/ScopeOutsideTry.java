package dev.roost.compiler.lint;

import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import javax.tools.Diagnostic;

/** Finds a {@code Scope.open()} that no try-with-resources is sure to close. */
final class ScopeOutsideTry extends Check {
    ScopeOutsideTry() {
        super("scope", Diagnostic.Kind.ERROR);
    }

    @Override
    void inspect(Node node) {
        if (node.calls(call -> call.isNamed("open") && call.owner().isScope())
                && !isClosedByTry(node.withWrappers().parent())
                && !Assertions.expectFailureOf(node)) {
            report(
                    node,
                    "Scope.open() belongs in a try header: try (var scope = Scope.open()) { ... }. For a scope that is"
                            + " kept and closed elsewhere, use Scope.supervised.");
        }
    }

    private static boolean isClosedByTry(Node variable) {
        return variable.tree() instanceof VariableTree
                && (Awaits.isResource(variable)
                        || variable.nextStatement()
                                .filter(next -> adopts(next, variable))
                                .isPresent());
    }

    private static boolean adopts(Node node, Node variable) {
        return node.tree() instanceof TryTree statement
                && statement.getResources().stream()
                        .map(node::child)
                        .anyMatch(
                                resource -> resource.denotes(variable.element().orElse(null)));
    }
}
