package dev.roost.scope;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Disposal;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.runtime.Environment;
import dev.roost.executor.runtime.Node;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A value that code sees for the length of a future or a call, along with everything that it forks or runs as blocking
 * work. A binding cannot be changed, only shadowed further in, and that stays private to the code further in.
 *
 * {@snippet :
 * static final TaskLocal<String> TRACE = new TaskLocal<>();
 *
 * TRACE.with("4bf92f35", handle(request)).await();
 * }
 *
 * <p>A task inherits the bindings of the code that forks it, or, if that has none, those of the code that opened the
 * scope.
 *
 * @param <V> the type of the value
 */
public final class TaskLocal<V> {
    /** Creates a task-local that is bound nowhere. */
    public TaskLocal() {}

    /** Returns the value that is bound for the calling code, if any. */
    @SuppressWarnings("unchecked")
    public Optional<V> get() {
        return Optional.ofNullable((V) Node.current().environment().get(this));
    }

    /** Returns a future that runs {@code future} with this bound to {@code value}. Cancellation passes through. */
    @CheckReturnValue
    public <T extends @Nullable Object> Future<T> with(V value, Future<T> future) {
        requireNonNull(value, "value");
        requireNonNull(future, "future");
        class Bound implements Future<T>, Disposal {
            private @Nullable Environment bound;

            @Override
            public Poll<T> poll(Context cx) throws Exception {
                Node node = (Node) cx;
                if (bound == null) {
                    bound = node.environment().with(TaskLocal.this, value);
                }
                return within(node, bound, () -> future.poll(cx));
            }

            @Override
            public void describe(Description description) {
                description.awaits(future);
            }

            @Override
            public void discard(T result) {
                future.discard(result);
            }

            @Override
            public boolean needsDisposal() {
                return Disposal.isNeededBy(future);
            }
        }
        return new Bound();
    }

    /** Calls {@code work} with this bound to {@code value}. On an ordinary thread, the work may await and open scopes. */
    public <T extends @Nullable Object> T call(V value, Callable<T> work) throws Exception {
        Node node = Node.current();
        return within(node, node.environment().with(this, requireNonNull(value, "value")), work);
    }

    private static <T extends @Nullable Object> T within(Node node, Environment bound, Callable<T> work)
            throws Exception {
        Environment outer = node.environment();
        node.environment(bound);
        try {
            return work.call();
        } finally {
            node.environment(outer);
        }
    }
}
