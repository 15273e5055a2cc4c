package dev.roost.io;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Asks the JDK's resolver for a name's addresses.
 *
 * <p>This is not {@code Async.blocking}, for two reasons. The system's resolver cannot be interrupted, so waiting for
 * it would let a dead name server defeat every timeout; a look-up has no effect, so a dropped one is left to end by
 * itself. And it is a native call, which would hold a carrier that the application's virtual threads need.
 */
final class NameLookup extends Operation<List<InetAddress>> {
    private static final int MAX_THREADS = 64;
    private static final ThreadPoolExecutor THREADS = new ThreadPoolExecutor(
            MAX_THREADS,
            MAX_THREADS,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform()
                    .name("roost-lookup-", 0)
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .factory());

    static {
        THREADS.allowCoreThreadTimeOut(true);
    }

    private final String host;
    private @Nullable FutureTask<InetAddress[]> query;

    NameLookup(String host) {
        this.host = host;
    }

    @Override
    public void describe(Description description) {
        description.line("looking up a host name");
    }

    @Override
    protected Poll<List<InetAddress>> attempt(Context cx) {
        if (query == null) {
            try {
                return Poll.ready(List.of(InetAddress.ofLiteral(host)));
            } catch (IllegalArgumentException _) {
                // It is a name.
            }
            Waker waker = cx.waker();
            query = new FutureTask<>(() -> InetAddress.getAllByName(host)) {
                @Override
                protected void done() {
                    waker.wake();
                }
            };
            THREADS.execute(query);
        }
        return switch (query.state()) {
            case SUCCESS -> Poll.ready(List.of(query.resultNow()));
            case FAILED -> throw Failures.rethrow(query.exceptionNow());
            case RUNNING, CANCELLED -> Poll.pending();
        };
    }

    @Override
    protected Poll<List<InetAddress>> abandon() {
        if (query != null) {
            THREADS.remove(query);
        }
        return Poll.pending();
    }
}
