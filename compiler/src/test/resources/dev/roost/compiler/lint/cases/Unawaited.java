import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;

class Unawaited extends Service {
    void wrong(int n) {
        kept.fork(() -> load()); // error: unawaited
        kept.fork(this::load); // error: unawaited
        kept.fork(() -> {
            var future = load();
            return future; // error: unawaited
        });
        kept.fork(() -> (flag ? "cached" : load())); // error: unawaited
        kept.fork(() -> switch (n) {
            case 0 -> load(); // error: unawaited
            case 1 -> null;
            default -> { yield load(); } // error: unawaited
        });
        BlockFunction<String, Object> function = _ -> load(); // error: unawaited
    }

    <T> void right(T value, int n) {
        kept.fork(load());
        kept.fork(cx -> load().poll(cx));
        kept.fork(() -> load().await());
        kept.fork(() -> kept.fork(load()));
        kept.fork(() -> field = load());
        kept.fork(() -> value);
        kept.fork(() -> List.of(load()));
        kept.fork(() -> (flag ? load() : field).await());
        kept.fork(() -> (switch (n) { default -> load(); }).await());
        kept.fork(() -> {
            Supplier<Future<String>> plain = () -> { return load(); };
            var anonymous = new Object() { Future<String> make() { return load(); } };
            return plain.get().await() + anonymous.make().await();
        });
        @SuppressWarnings("roost:unawaited")
        Block<Future<String>> meant = () -> load();
    }
}
