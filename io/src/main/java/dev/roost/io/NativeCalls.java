package dev.roost.io;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Failures;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;

/**
 * Native calls that block and ignore interrupts. Each runs on a platform thread, as it would hold a carrier that the
 * application's virtual threads need. {@code Async.blocking} only waits for it, so that the wait can be dropped, and a
 * virtual clock knows that work is under way.
 */
final class NativeCalls {
    private NativeCalls() {}

    static ThreadFactory threads(String prefix) {
        return Thread.ofPlatform()
                .name(prefix, 0)
                .daemon()
                .inheritInheritableThreadLocals(false)
                .factory();
    }

    /** Blocks until the call has ended, and throws its own failure. */
    static <T> T join(Future<T> call) throws InterruptedException {
        try {
            return call.get();
        } catch (ExecutionException e) {
            throw Failures.rethrow(requireNonNull(e.getCause()));
        }
    }
}
