package suite;

import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.util.ArrayList;
import java.util.List;

/** What the suite's cases share: futures that suspend once, and a log of what happened in which order. */
public class Script {
    public final List<Object> log = new ArrayList<>();

    public static final class Later<T> implements Future<T> {
        private final T value;
        private final Exception failure;
        private boolean polled;

        Later(T value, Exception failure) {
            this.value = value;
            this.failure = failure;
        }

        @Override
        public Poll<T> poll(Context cx) throws Exception {
            if (!polled) {
                polled = true;
                cx.waker().wake();
                return Poll.pending();
            }
            if (failure != null) throw failure;
            return Poll.ready(value);
        }
    }

    public <T> Future<T> later(T value) {
        return new Later<>(note(value), null);
    }

    public <T> Future<T> failing(String message) {
        return new Later<>(null, new java.io.IOException(note(message)));
    }

    public <T> T note(T event) {
        log.add(String.valueOf(event));
        return event;
    }

    public AutoCloseable resource(String name) {
        note("open " + name);
        return () -> note("close " + name);
    }

    public AutoCloseable broken(String name) {
        return () -> {
            throw new IllegalStateException(note(name));
        };
    }
}
