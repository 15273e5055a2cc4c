package dev.roost.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Metrics;
import dev.roost.executor.Poll;
import dev.roost.executor.Resource;
import dev.roost.executor.Roost;
import dev.roost.executor.scheduler.Counters;
import dev.roost.executor.scheduler.Owner;
import dev.roost.executor.scheduler.Scheduler;
import dev.roost.executor.spi.Clock;
import dev.roost.executor.spi.Reactor;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link Roost}. */
@SuppressWarnings("ReferenceEquality")
final class LocalRuntime implements Roost, Owner {
    final Scheduler scheduler;
    final Clock clock;
    final Anchors anchors = new Anchors();
    final Set<ThreadRoot> blockingWork = ConcurrentHashMap.newKeySet(); // for dumps
    private final Reactors reactors;
    private final boolean shared;
    private final Object closeLock = new Object();
    private final Publicity publicity = new Publicity(this);
    private final Recovery recovery = new Recovery(this);

    LocalRuntime(Scheduler scheduler, Clock clock, Reactors reactors, boolean shared) {
        this.scheduler = scheduler;
        this.clock = clock;
        this.reactors = reactors;
        this.shared = shared;
        scheduler.workFor(this);
    }

    /** Returns the default runtime. */
    static LocalRuntime shared() {
        return Shared.INSTANCE;
    }

    private static final class Shared {
        static final LocalRuntime INSTANCE = new RuntimeBuilder().buildShared();
    }

    @Override
    public <T extends @Nullable Object> T run(Future<T> future) throws Exception {
        requireNonNull(future, "future");
        try (var _ = enter("Roost.run")) {
            ThreadRoot thread = ThreadRoot.get();
            Sole group = new Sole(thread.active());
            try {
                return thread.await(group.start(future), false);
            } finally {
                thread.await(group, true);
            }
        }
    }

    @Override
    public Resource enter() {
        return enter("Roost.enter");
    }

    private Resource enter(String call) {
        ThreadRoot outer = ThreadRoot.forBlocking(call);
        if (isClosing() && outer.owner() != this) {
            throw Scheduler.closed();
        }
        return new Entry(outer, outer.owner() == this ? outer : outer.rootIn(this));
    }

    @Override
    public long nanoTime() {
        return clock.nanoTime();
    }

    @Override
    public String reactorName() {
        return reactors.provider().name();
    }

    @Override
    public Reactor reactor() throws IOException {
        return reactors.next();
    }

    @Override
    public Metrics metrics() {
        Counters sum = Counters.of(scheduler);
        return new Metrics(
                sum.started() - sum.ended(),
                sum.ended(),
                sum.failed(),
                sum.queued(),
                sum.polls(),
                sum.steals(),
                sum.stalls(),
                sum.timers(),
                reactors.socketCount(),
                blockingWork.size());
    }

    @Override
    public String registerMBean() {
        return publicity.registerBean();
    }

    @Override
    public void settled() {
        publicity.start();
    }

    @Override
    public void recover() {
        recovery.sweep();
    }

    boolean isClosing() {
        return anchors.isClosing();
    }

    @Override
    public void close() {
        if (shared) {
            throw new IllegalStateException("The default runtime is shared and is never closed. Build your own.");
        }
        ThreadRoot caller = ThreadRoot.forBlocking("Roost.close");
        boolean entered = caller.owner() == this;
        if (caller.worksFor(this)) {
            throw new IllegalStateException("A runtime's own work cannot close it, since closing waits for that work."
                    + " Close it from the thread that built it.");
        }
        synchronized (closeLock) {
            awaitWork(entered);
            scheduler.stop();
            reactors.close();
            publicity.close();
        }
    }

    private void awaitWork(boolean entered) {
        ThreadWaker waker = new ThreadWaker(clock);
        boolean interrupted = false;
        if (!entered) {
            arrive();
        }
        while (!anchors.pollClose(waker)) {
            interrupted |= Thread.interrupted();
            scheduler.recoverIfShaken();
            waker.await();
        }
        if (!entered) {
            clock.release(Thread.currentThread());
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void arrive() {
        clock.hold(Thread.currentThread());
        clock.awaitTurn();
    }

    /** A thread's stay in this runtime. */
    private final class Entry implements Resource {
        private final Thread thread = Thread.currentThread();
        private final ThreadRoot outer;
        private final ThreadRoot inner;
        private boolean open;

        Entry(ThreadRoot outer, ThreadRoot inner) {
            this.outer = outer;
            this.inner = inner;
            this.open = inner != outer;
            if (open) {
                arrive();
                inner.install();
            }
        }

        @Override
        public void close() {
            if (!open) {
                return;
            }
            if (thread != Thread.currentThread() || ThreadRoot.get() != inner) {
                throw new IllegalStateException(
                        "Leave a runtime on the thread that entered it, and in the reverse order"
                                + " of entering. Use try-with-resources.");
            }
            open = false;
            outer.install();
            clock.release(Thread.currentThread());
        }
    }

    /** The group of the one task of {@link #run}, whose handle reports its failure. As a future, it closes. */
    static final class Sole extends Group implements Future<@Nullable Void> {
        Sole(Node parent) {
            super(parent);
            attach();
        }

        <T extends @Nullable Object> Future<T> start(Future<T> future) {
            Fiber<T> fiber = new Fiber<>(this, future, null);
            spawn(fiber);
            return fiber;
        }

        @Override
        public Poll<@Nullable Void> poll(Context cx) {
            return pollSealed(cx);
        }

        @Override
        protected String kind() {
            return "run";
        }

        @Override
        protected void childFailed(Throwable failure) {}

        @Override
        protected @Nullable Throwable takeFailure() {
            return null;
        }
    }
}
