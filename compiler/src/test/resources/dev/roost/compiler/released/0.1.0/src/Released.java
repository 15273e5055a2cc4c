import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.executor.support.Machine;
import dev.roost.scope.Scope;

/** Uses every member of the support package that build-time weaving refers to. */
public class Released implements java.util.concurrent.Callable<String> {
    @Override
    public String call() throws Exception {
        BlockFunction<Integer, Integer> next = n -> n + 1;
        var plain = (Machine<Integer>) async(() -> 2);
        var log = new StringBuilder();
        AutoCloseable resource = (AsyncCloseable) () -> async(() -> {
            yieldNow().await();
            log.append(" closed ");
        });
        return async(() -> {
            log.append(next.start(plain.await()).await()).append(' ').append(plain.location());
            try (resource; var scope = Scope.open()) {
                scope.fork(() -> {
                    throw new IllegalStateException("child");
                });
                sleep(java.time.Duration.ofDays(1)).await();
            } catch (IllegalStateException e) {
                log.append(e.getMessage());
            }
            return log.toString();
        }).await();
    }
}
