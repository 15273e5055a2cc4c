package dev.roost.executor;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@link Future#map}. */
final class Mapped<T extends @Nullable Object, R extends @Nullable Object> implements Future<R>, Disposal {
    private final Future<T> inner;
    private final Function<? super T, ? extends R> function;
    private Poll.@Nullable Ready<T> original;

    Mapped(Future<T> inner, Function<? super T, ? extends R> function) {
        this.inner = inner;
        this.function = function;
    }

    @Override
    public Poll<R> poll(Context cx) throws Exception {
        if (!(inner.poll(cx) instanceof Poll.Ready<T> ready)) {
            return Poll.pending();
        }
        try {
            original = ready;
            return Poll.ready(function.apply(ready.value()));
        } catch (Throwable thrown) {
            try {
                inner.discard(ready.value());
            } catch (Throwable next) {
                throw Failures.rethrow(Failures.combine(thrown, next));
            }
            throw thrown;
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void discard(R value) {
        Poll.Ready<T> ready = original;
        if (ready != null) {
            try (Resource _ = value != ready.value() ? () -> Future.super.discard(value) : null) {
                inner.discard(ready.value());
            }
        }
    }

    @Override
    public boolean needsDisposal() {
        return original != null && (Disposal.isResource(original.value()) || Disposal.isNeededBy(inner));
    }

    @Override
    public void describe(Description description) {
        description.awaits(inner);
    }
}
