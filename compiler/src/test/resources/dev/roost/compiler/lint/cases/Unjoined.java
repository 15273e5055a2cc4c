import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;
import java.util.concurrent.CountDownLatch;

class Unjoined extends Service {
    void work() {}

    void wrong(List<String> names) {
        try (var scope = Scope.open()) {
            scope.fork(load()); // warning: unjoined
            System.out.println("forked " + names.size());
        }
        kept.fork(() -> {
            try (var scope = Scope.open()) {
                scope.fork(load()).await();
                scope.fork(() -> load().await()); // warning: unjoined
                work();
            }
            try (var scope = Scope.supervised(_ -> {})) {
                for (var name : names) scope.fork(ready(name + load().await())); // warning: unjoined
            }
            try (var scope = Scope.open()) {
                names.forEach(name -> scope.fork(ready(name))); // warning: unjoined
            }
        });
    }

    void right(CountDownLatch started, AsyncCloseable connection) throws Exception {
        try (var scope = Scope.open()) {
            scope.fork(load());
            started.await();
        }
        try (var scope = Scope.open()) {
            scope.fork(load());
            work();
        }
        kept.fork(() -> {
            try (var scope = Scope.open()) {
                scope.fork(load());
                scope.join().await();
                kept.fork(load());
            }
            try (var scope = Scope.open()) {
                scope.fork(load());
                scope.cancel();
            }
            try (var scope = Scope.open()) {
                while (flag) {
                    var request = load().await();
                    scope.fork(ready(request));
                }
            }
            try (var scope = Scope.open(); connection) {
                scope.fork(load());
            }
            try (var scope = Scope.open()) {
                scope.fork(load());
                throw new IllegalStateException();
            }
        });
    }
}
