package dev.roost.executor;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@link Future#onDiscard}. */
final class Disposing<T extends @Nullable Object> implements Future<T>, Disposal {
    private final Future<T> inner;
    private final Consumer<? super T> disposer;
    private final AtomicBoolean disposed = new AtomicBoolean(); // any of a task's awaiters may discard its value

    Disposing(Future<T> inner, Consumer<? super T> disposer) {
        this.inner = inner;
        this.disposer = disposer;
    }

    @Override
    public Poll<T> poll(Context cx) throws Exception {
        return inner.poll(cx);
    }

    @Override
    public void discard(T value) {
        if (disposed.compareAndSet(false, true)) {
            disposer.accept(value);
        }
    }

    @Override
    public boolean needsDisposal() {
        return true;
    }

    @Override
    public void describe(Description description) {
        description.awaits(inner);
    }
}
