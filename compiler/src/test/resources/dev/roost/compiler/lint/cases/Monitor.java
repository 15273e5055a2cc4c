import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;

class Monitor extends Service {
    Future<Void> wrong(AsyncCloseable resource) {
        return async(() -> {
            synchronized (this) {
                load().await(); // error: monitor
                if (flag) load().awaitUnchecked(); // error: monitor
                resource.close(); // error: monitor
                try (resource) {} // error: monitor
            }
        });
    }

    synchronized Future<Void> right(AutoCloseable plain) throws Exception {
        synchronized (this) {
            load().await();
            return async(() -> {
                blocking(() -> {
                    synchronized (this) { load().await(); }
                }).await();
                synchronized (load().await()) {
                    kept.fork(() -> load().await());
                    try (plain) {}
                }
                load().await();
            });
        }
    }
}
