import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;
import org.assertj.core.api.Assertions;
import org.mockito.Mockito;

class Discarded extends Service {
    @interface CanIgnoreReturnValue {}

    interface Fluent extends Future<String> {
        @CanIgnoreReturnValue
        Fluent add(int arm);
    }

    static class Leaf implements Future<String> {
        Leaf() { super(); }
        public Poll<String> poll(Context cx) { return Poll.pending(); }
    }

    { load(); } // error: discarded

    <F extends Future<String>> void wrong(Task<String> task, Supplier<F> supplier, List<Service> all) throws Exception {
        kept.join(); // error: discarded
        task.watch(); // error: discarded
        task.shield(); // error: discarded
        supplier.get(); // error: discarded
        new Leaf(); // error: discarded
        blocking(() -> load()).await(); // error: discarded
        for (load(); flag; ) {} // error: discarded
        switch (all.size()) {
            case 0 -> load(); // error: discarded
            default -> {}
        }
        all.forEach(service -> service.load()); // error: discarded
        all.forEach(Service::load); // error: discarded
        Runnable constructs = Leaf::new; // error: discarded
        var intersection = (Runnable & java.io.Serializable) () -> load(); // error: discarded
        VoidBlock block = () -> load(); // error: discarded
        BlockConsumer<String> consumer = _ -> load(); // error: discarded
        Assertions.assertThatThrownBy(() -> {
            load(); // error: discarded
            load().await();
        });
    }

    void right(Map<String, Future<String>> map, Deque<Future<String>> queue, Fluent fluent) throws Exception {
        load().await();
        kept.fork(load());
        var _ = load();
        field = load();
        Runnable assigns = () -> field = load();
        Objects.requireNonNull(field);
        map.put("key", load());
        map.computeIfAbsent("key", _ -> load());
        queue.poll();
        queue.forEach(Objects::requireNonNull);
        queue.forEach(kept::fork);
        fluent.add(1);
        Supplier<Future<String>> lambda = () -> load();
        Supplier<Future<String>> reference = this::load;
        IntFunction<Future<?>[]> array = Future<?>[]::new;
        var chosen = switch (map.size()) { default -> load(); };
    }

    void inTests(Service mock) {
        Mockito.verify(mock).load();
        Mockito.doReturn(field).when(mock).load();
        Assertions.assertThatThrownBy(() -> sleep(null));
        Assertions.assertThatThrownBy(this::load);
        org.junit.jupiter.api.Assertions.assertThrows(Exception.class, () -> { sleep(null); });
        try {
            sleep(null);
            Assertions.fail("no exception");
        } catch (NullPointerException expected) {}
    }

    @SuppressWarnings({"unchecked", "roost:discarded"})
    void meant() {
        load();
    }

    @SuppressWarnings("roost:lock")
    void meantSomethingElse() {
        load(); // error: discarded
    }

    @SuppressWarnings("roost:discarded")
    class Meant {
        Runnable runnable = () -> load();
    }
}
