package dev.roost.compiler.lint;

import com.sun.source.tree.TryTree;

/** Recognises the places that wait for a future. */
final class Awaits {
    private Awaits() {}

    /** Tells whether {@code node} is, or refers to, an await or the closing of an {@code AsyncCloseable}. */
    static boolean at(Node node) {
        return node.calls(call -> call.isAwait() || call.isAsyncClose())
                || (isResource(node) && node.type().isAsyncCloseable());
    }

    /** Tells whether {@code node} is an await in a block's own code, where it suspends. */
    static boolean suspends(Node node) {
        return at(node) && !node.isFunction() && node.body().isBlock();
    }

    static boolean isResource(Node node) {
        return node.parent().tree() instanceof TryTree statement
                && statement.getResources().stream().anyMatch(node::is);
    }

    /** Names the await at {@code node}, as the subject of a sentence. */
    static String describe(Node node) {
        return node.calls(Call::isAwait) ? "This await" : "Closing this resource is an await, and it";
    }
}
