package dev.roost.executor.support;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.runtime.Node;
import dev.roost.executor.runtime.Root;
import dev.roost.executor.runtime.Subregion;
import org.jspecify.annotations.Nullable;

/**
 * A woven block that calls {@code Scope.open()}. The body of such a scope runs in a region of its own, which a child's
 * failure cancels, so the block's context changes as it goes. Generated code reads it anew after each change:
 *
 * {@snippet :
 * opening(); scope = Scope.open(); cx = opened(scope);
 * ...
 * f = closing(scope, failure); cx = context(); await f;
 * }
 *
 * @param <T> the type of the block's value
 */
@SuppressWarnings("ReferenceEquality")
public abstract class ScopedMachine<T extends @Nullable Object> extends Machine<T> {
    private @Nullable Node outer; // the context that the block is polled in
    private @Nullable Node inner; // the body of its innermost open scope, or else outer

    /** Creates a machine that has not started. */
    protected ScopedMachine() {}

    /** What {@link #poll} is for a plain {@link Machine}; {@code cx} is the current {@link #context()}. */
    protected abstract Poll<T> resume(Context cx) throws Exception;

    @Override
    public final Poll<T> poll(Context cx) throws Exception {
        Node node = (Node) cx;
        if (outer == null) {
            outer = node;
            inner = node;
        } else if (outer != node) {
            throw secondAwait();
        }
        Root root = node.root();
        Node previous = root.active();
        node.handOver(current());
        try {
            Poll<T> poll = resume(current());
            return poll instanceof Poll.Ready ? poll : cx.cleaningUp();
        } finally {
            current().handOver(node);
            root.activate(previous);
        }
    }

    /** Returns the context for the block's awaits. */
    public final Context context() {
        return current();
    }

    /** Says that the call of {@code Scope.open} or {@code Scope.supervised} that follows at once is in a try header. */
    public final void opening() {
        current().allowScope();
    }

    /** Enters the body of the scope that was just opened, and returns the new {@link #context()}. */
    public final Context opened(Object scope) {
        moveTo((Node) requireNonNull(((Enclosure) scope).body()));
        return current();
    }

    @Override
    public final Future<?> closing(AsyncCloseable resource, @Nullable Throwable failure) {
        if (resource instanceof Enclosure scope
                && inner != outer
                && scope.body() == inner
                && inner instanceof Subregion body) {
            moveTo(body.parent());
        }
        return super.closing(resource, failure);
    }

    private void moveTo(Node next) {
        current().handOver(next);
        inner = next;
    }

    private Node current() {
        return requireNonNull(inner);
    }
}
