package dev.roost.executor;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a race into {@link Async#firstSuccess}: an arm that fails stays pending, unless it is the last. */
final class Contenders {
    private final List<Exception> failures = new ArrayList<>(); // owned by the racing task
    private final int count;

    private Contenders(int count) {
        this.count = count;
    }

    static <T extends @Nullable Object> List<Future<T>> of(List<? extends Future<? extends T>> arms) {
        var contenders = new Contenders(arms.size());
        List<Future<T>> wrapped = new ArrayList<>();
        for (Future<? extends T> arm : List.copyOf(arms)) {
            wrapped.add(contenders.new Arm<T>(arm));
        }
        return wrapped;
    }

    private final class Arm<T extends @Nullable Object> implements Future<T>, Disposal {
        private final Future<T> inner;
        private boolean failed;

        @SuppressWarnings("unchecked") // it is given back only the value that it made
        Arm(Future<? extends T> inner) {
            this.inner = (Future<T>) inner;
        }

        @Override
        public Poll<T> poll(Context cx) throws Exception {
            try {
                return failed ? Poll.pending() : inner.poll(cx);
            } catch (Exception e) {
                if (cx.isCancelled()) {
                    throw e;
                }
                failed = true;
                failures.add(e);
            }
            if (failures.size() < count) {
                return Poll.pending();
            }
            throw Failures.rethrow(Failures.combineAll(failures));
        }

        @Override
        public boolean needsDisposal() {
            return Disposal.isNeededBy(inner);
        }

        @Override
        public void describe(Description description) {
            description.awaits(failed ? null : inner);
        }

        @Override
        public void discard(T value) {
            inner.discard(value);
        }
    }
}
