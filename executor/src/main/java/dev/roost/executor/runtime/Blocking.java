package dev.roost.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.scheduler.Scheduler;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** {@link Async#blocking}: work on a virtual thread, which has a root of its own. */
final class Blocking<T extends @Nullable Object> implements Future<T> {
    private static final long FIRST_REPEAT_MILLIS = 100;
    private static final long LAST_REPEAT_MILLIS = 5_000;

    private final Callable<T> work;
    private final Async.@Nullable Action hook;

    // Owned by whoever is polling.
    private @Nullable Run run;
    private boolean ended;

    Blocking(Callable<T> work, Async.@Nullable Action hook) {
        this.work = work;
        this.hook = hook;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Poll<T> poll(Context cx) {
        if (ended || (run != null && run.awaiter != cx)) {
            throw new IllegalStateException("This blocking call was already awaited. Make a new one for each await.");
        }
        if (run == null) {
            ended = true;
            cx.throwIfCancelled();
            run = new Run((Node) cx);
            run.start();
            ended = false;
        }
        if (run.threads.get() > 0) {
            if (cx.isCancelled()) {
                run.stop();
            }
            return cx.cleaningUp();
        }
        ended = true;
        if (run.failure == null) {
            return requireNonNull(run.value);
        }
        throw Failures.rethrow(run.failure);
    }

    @Override
    public void describe(Description description) {
        description.line("blocking work");
    }

    private final class Run implements Runnable {
        final Node awaiter;
        final AtomicInteger threads = new AtomicInteger(1); // reaching 0 publishes the outcome

        @Nullable
        Poll<T> value;

        @Nullable
        Throwable failure;

        private final LocalRuntime runtime;
        private final ThreadRoot root;
        private final Thread thread;
        private final CountDownLatch returned = new CountDownLatch(1);
        private volatile boolean stopping;

        Run(Node awaiter) {
            this.awaiter = awaiter;
            this.runtime = awaiter.root().owner();
            this.root = new ThreadRoot(runtime, awaiter.environment.captured(), awaiter);
            this.thread = virtualThread(this);
        }

        void start() {
            if (awaiter.root() instanceof ThreadRoot waiter && !waiter.retain()) {
                throw Scheduler.closed();
            }
            runtime.blockingWork.add(root);
            start(thread);
        }

        private void start(Thread unstarted) {
            runtime.clock.hold(unstarted);
            unstarted.start();
        }

        void stop() {
            if (!stopping) {
                stopping = true;
                root.cancel();
                root.wake(); // even if it had cancelled itself, so that the clock hears of this before the interrupt
                thread.interrupt();
                if (hook != null && threads.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
                    start(virtualThread(this::callHook));
                }
            }
        }

        @Override
        public void run() {
            try {
                runtime.clock.awaitTurn();
                root.install();
                Ambient.install(root.environment.ambient());
                Object end = callWork();
                returned.countDown();
                value = Poll.ready(root.await(new WindDown<>(root, Blocking.this, end), true));
            } catch (Throwable thrown) {
                failure = thrown;
            } finally {
                runtime.blockingWork.remove(root);
                returned.countDown();
                leave();
            }
        }

        private Object callWork() {
            try {
                return Poll.ready(work.call());
            } catch (Throwable thrown) {
                return stopping && isCausedByStop(thrown) ? asCancelled(thrown) : thrown;
            }
        }

        private boolean isCausedByStop(Throwable thrown) {
            if (hook != null && thrown instanceof Exception) {
                return true;
            }
            Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
                if (cause instanceof InterruptedException
                        || cause instanceof ClosedByInterruptException
                        || cause instanceof FileLockInterruptionException
                        || (cause instanceof InterruptedIOException && !(cause instanceof SocketTimeoutException))
                        || (cause instanceof SocketException && thread.isInterrupted())) {
                    return true;
                }
            }
            return false;
        }

        /** What failed on the way out of the interrupted work is still real. */
        private Throwable asCancelled(Throwable thrown) {
            try {
                root.throwIfCancelled();
                return thrown;
            } catch (Cancelled cancelled) {
                Arrays.stream(thrown.getSuppressed()).forEach(cancelled::addSuppressed);
                return cancelled;
            }
        }

        private void callHook() {
            try {
                runtime.clock.awaitTurn();
                long pause = FIRST_REPEAT_MILLIS;
                do {
                    requireNonNull(hook).run();
                    pause = Math.min(pause * 2, LAST_REPEAT_MILLIS * 2);
                } while (!returned.await(pause / 2, TimeUnit.MILLISECONDS));
            } catch (Throwable thrown) {
                // Work that has just ended often has closed what the hook acts on.
                if (returned.getCount() > 0) {
                    LoggerFactory.getLogger(Async.class).warn("The cancel hook of blocking work failed", thrown);
                }
            } finally {
                leave();
            }
        }

        private void leave() {
            if (threads.decrementAndGet() == 0) {
                if (awaiter.root() instanceof ThreadRoot waiter) {
                    waiter.release();
                }
                awaiter.waker().wake();
            }
            runtime.clock.release(Thread.currentThread());
        }

        private static Thread virtualThread(Runnable body) {
            return Thread.ofVirtual()
                    .name("roost-blocking")
                    .inheritInheritableThreadLocals(false)
                    .unstarted(body);
        }
    }
}
