package dev.roost.scope;

import dev.roost.executor.Description;
import dev.roost.executor.Disposal;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.runtime.Fiber;
import dev.roost.executor.runtime.Group;
import dev.roost.executor.runtime.Latch;
import dev.roost.executor.runtime.Node;
import dev.roost.executor.runtime.Watch;
import dev.roost.executor.support.Machine;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link Task}. */
final class ChildTask<T extends @Nullable Object> extends Fiber<T> implements Task<T> {
    ChildTask(Group group, Future<T> future, @Nullable String site) {
        super(group, future, site);
    }

    @Override
    public Task<T> named(String name) {
        name(name);
        return this;
    }

    @Override
    protected boolean mayHaveDisposer(@Nullable Future<T> ended) {
        return !(ended instanceof Machine);
    }

    @Override
    protected void produced(@Nullable Object value, @Nullable Future<T> source) {
        if (Disposal.isResource(value) || (value != null && mayHaveDisposer(source) && Disposal.isNeededBy(source))) {
            ((OpenScope) group()).keepUnclaimed(this);
        }
    }

    @Override
    protected void claimed() {
        ((OpenScope) group()).claim(this);
    }

    /** Disposes of the value of a task that has ended with one. */
    void discardValue() {
        discard(((Poll.Ready<T>) outcome(this)).value());
    }

    @Override
    public Future<T> watch() {
        return new Watch<T>() {
            @Override
            protected @Nullable Latch subscribe(Node cx) {
                refuseSelf(cx);
                return whenDone(this);
            }

            @Override
            public void describe(Description description) {
                description.awaits(ChildTask.this);
            }

            @Override
            protected Poll<T> outcome(Node cx) {
                return ChildTask.this.outcome(cx);
            }
        };
    }
}
