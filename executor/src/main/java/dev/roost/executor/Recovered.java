package dev.roost.executor;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@link Future#recover}. */
final class Recovered<T extends @Nullable Object, X extends Exception> implements Future<T>, Disposal {
    private final Future<T> inner;
    private final Class<X> type;
    private final Function<? super X, ? extends T> fallback;
    private boolean ended;
    private boolean recovered;

    Recovered(Future<T> inner, Class<X> type, Function<? super X, ? extends T> fallback) {
        this.inner = inner;
        this.type = type;
        this.fallback = fallback;
    }

    @Override
    public Poll<T> poll(Context cx) throws Exception {
        if (ended) {
            throw Misuse.secondAwait(); // the inner future would throw this too, but into the fallback
        }
        ended = true;
        try {
            Poll<T> poll = inner.poll(cx);
            ended = poll instanceof Poll.Ready;
            return poll;
        } catch (Exception e) {
            if (!type.isInstance(e)) {
                throw e;
            }
            recovered = true;
            return Poll.ready(fallback.apply(type.cast(e)));
        }
    }

    @Override
    public void discard(T value) {
        if (recovered) {
            Future.super.discard(value);
        } else {
            inner.discard(value);
        }
    }

    @Override
    public boolean needsDisposal() {
        return !recovered && Disposal.isNeededBy(inner);
    }

    @Override
    public void describe(Description description) {
        description.awaits(inner);
    }
}
