package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;

import dev.roost.executor.Future;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Asks the JDK's resolver for a name's addresses. The system's resolver cannot be interrupted, so waiting for it would
 * let a dead name server defeat every timeout. A look-up has no effect, so a dropped one is left to end by itself.
 */
final class NameLookup {
    private static final int MAX_THREADS = 64;
    private static final ThreadPoolExecutor THREADS = new ThreadPoolExecutor(
            MAX_THREADS,
            MAX_THREADS,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            NativeCalls.threads("roost-lookup-"));

    static {
        THREADS.allowCoreThreadTimeOut(true);
    }

    private NameLookup() {}

    static Future<List<InetAddress>> addressesOf(String host) {
        return async(() -> {
            try {
                return List.of(InetAddress.ofLiteral(host));
            } catch (IllegalArgumentException _) {
                return blocking(() -> resolve(host)).await();
            }
        });
    }

    private static List<InetAddress> resolve(String host) throws InterruptedException {
        var query = new FutureTask<>(() -> InetAddress.getAllByName(host));
        THREADS.execute(query);
        try {
            return List.of(NativeCalls.join(query));
        } catch (InterruptedException e) {
            THREADS.remove(query);
            throw e;
        }
    }
}
