package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/** {@link Future#shield}. */
final class Shield<T extends @Nullable Object> extends Enclosed<T> {
    Shield(Future<T> inner) {
        super(inner);
    }

    @Override
    Region open(Context cx) {
        return cx.shielded();
    }

    @Override
    public T await() throws Exception {
        return Engines.INSTANCE.await(this, true);
    }

    @Override
    public void describe(Description description) {
        super.describe(description.line("shield"));
    }
}
