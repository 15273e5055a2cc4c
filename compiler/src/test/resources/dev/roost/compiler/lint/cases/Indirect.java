import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;

class Indirect extends Service {
    String awaits() throws Exception { return load().await(); }
    String callsOneThatAwaits(int depth) throws Exception { return depth > 0 ? callsOneThatAwaits(depth - 1) : awaits(); }
    void awaitsEach(List<Future<String>> futures) { futures.forEach(Future::awaitUnchecked); }
    void closes() { try (var _ = Scope.open()) {} }
    Future<String> suspends() { return async(() -> load().await()); }
    Future<String> offloads() { return blocking(() -> awaits()); }
    int recurses(int depth) { return depth > 0 ? recurses(depth - 1) : 0; }

    @SuppressWarnings("roost:indirect")
    void awaitsOnlyOnThreads() { if (flag) load().awaitUnchecked(); }

    class Inner {
        Inner() throws Exception { awaits(); }
    }

    Future<Void> wrong() {
        kept.fork(this::awaits); // warning: indirect
        return async(() -> {
            awaits(); // warning: indirect
            callsOneThatAwaits(2); // warning: indirect
            awaitsEach(List.of()); // warning: indirect
            closes(); // warning: indirect
            new Inner(); // warning: indirect
        });
    }

    Future<Void> right() throws Exception {
        awaits();
        return async(() -> {
            suspends().await();
            offloads().await();
            blocking(this::awaits).await();
            recurses(3);
            awaitsOnlyOnThreads();
        });
    }
}
