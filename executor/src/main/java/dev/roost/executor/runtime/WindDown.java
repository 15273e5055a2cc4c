package dev.roost.executor.runtime;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import org.jspecify.annotations.Nullable;

/** Takes the place of a root's future that has ended with scopes left open: closes them, then ends as it did. */
final class WindDown<T extends @Nullable Object> implements Future<T> {
    private final Root root;
    private final Future<T> ended;
    private Object end; // Poll.Ready or Throwable

    WindDown(Root root, Future<T> ended, Object end) {
        this.root = root;
        this.ended = ended;
        this.end = end;
    }

    @Override
    @SuppressWarnings("unchecked")
    public Poll<T> poll(Context cx) {
        boolean closed = true;
        for (Group group : root.groups()) {
            if (group.pollClose(root)) {
                fail(group.takeFailure());
            } else {
                closed = false;
            }
        }
        if (!closed) {
            return cx.cleaningUp();
        }
        if (end instanceof Throwable failure) {
            throw Failures.rethrow(failure);
        }
        return (Poll<T>) end;
    }

    @Override
    public void describe(Description description) {
        description.line("closing the scopes that were left open");
    }

    @Override
    public void discard(T value) {
        ended.discard(value);
    }

    @SuppressWarnings("unchecked")
    private void fail(@Nullable Throwable failure) {
        if (failure == null) {
            return;
        }
        Object before = end;
        end = Failures.combine(before instanceof Throwable earlier ? earlier : null, failure);
        if (before instanceof Poll.Ready<?> ready) {
            try {
                ended.discard((T) ready.value());
            } catch (Throwable thrown) {
                fail(thrown);
            }
        }
    }
}
