package dev.roost.scope;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** {@link Scope#drain}. */
final class Drain implements Future<@Nullable Void> {
    private final Scope scope;
    private Future<@Nullable Void> waiting;
    private boolean expired;

    Drain(Scope scope, Duration grace) {
        this.scope = scope;
        this.waiting = scope.join().timeout(grace);
    }

    @Override
    public Poll<@Nullable Void> poll(Context cx) throws Exception {
        if (!expired) {
            try {
                return waiting.poll(cx);
            } catch (TimeoutException _) {
                expired = true;
                scope.cancel();
                waiting = scope.join();
            }
        }
        return waiting.poll(cx);
    }

    @Override
    public void describe(Description description) {
        description.awaits(waiting);
    }
}
