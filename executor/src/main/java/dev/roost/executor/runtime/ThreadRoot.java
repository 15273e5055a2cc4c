package dev.roost.executor.runtime;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.scheduler.Reserve;
import dev.roost.executor.scheduler.Scheduler;
import dev.roost.executor.scheduler.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An ordinary or virtual thread's place in the tree. The thread polls what it awaits itself, and blocks in between.
 * Entering another runtime gives a thread another root for the time being.
 */
@SuppressWarnings("ReferenceEquality")
public final class ThreadRoot extends Anchor {
    private static final ThreadLocal<@Nullable ThreadRoot> CURRENT = new ThreadLocal<>();

    /** A scope that a thread has opened, whose failure the thread's awaits must throw. */
    public interface Watched {
        /** Adds {@code other} to the scope's failures unless it is null, and returns the first of them. */
        Throwable firstFailure(@Nullable Throwable other);

        /** Notes that an await has thrown a scope's first failure, which closing must not throw again. */
        void thrownInBody(Throwable failure);
    }

    private final @Nullable Node origin; // for blocking work, where it is awaited
    private final ThreadWaker waker;
    private @Nullable ThreadRoot outer; // the root that the thread had before it entered this one; owned by the thread
    private volatile @Nullable ThreadRoot inner; // the other way round; written by the thread
    private boolean polling; // owned by the thread
    private boolean blocked; // likewise: its last await had to wait, so the next may well too
    private volatile boolean busy; // it is blocked in an await
    private volatile List<Watched> failed = List.of(); // in order of failing; replaced under this object's monitor

    // For dumps. Written by the thread; others read them as hints.
    @Nullable
    Thread thread;

    @Nullable
    Future<?> awaited;

    ThreadRoot(LocalRuntime runtime, Environment environment, @Nullable Node origin) {
        super(runtime, environment);
        this.origin = origin;
        this.waker = new ThreadWaker(runtime.clock);
    }

    static ThreadRoot get() {
        ThreadRoot root = CURRENT.get();
        if (root == null) {
            root = new ThreadRoot(LocalRuntime.shared(), Environment.EMPTY, null);
            root.install();
        }
        return root;
    }

    /** Returns the calling thread's root if the thread may block here, or else null. */
    public static @Nullable ThreadRoot ifBlockable() {
        if (Thread.currentThread() instanceof Worker) {
            return null;
        }
        ThreadRoot root = get();
        return root.polling || root.active() instanceof DetachedRegion ? null : root;
    }

    /** Returns the calling thread's root, or throws if {@code call} is made where the thread must not block. */
    public static ThreadRoot forBlocking(String call) {
        ThreadRoot root = ifBlockable();
        if (root == null) {
            throw new IllegalStateException(call + " was called by a task, but not directly in an async block, so it"
                    + " cannot suspend. Make the calling method return async(() -> ...) and await that, or run it in"
                    + " Async.blocking. A plain lambda inside a block is not part of the block.");
        }
        return root;
    }

    /** Makes this the calling thread's root. */
    void install() {
        thread = Thread.currentThread();
        inner = null;
        CURRENT.set(this);
    }

    /** Returns the root for the thread's stay in another runtime, where the failures of its scopes still reach it. */
    ThreadRoot rootIn(LocalRuntime runtime) {
        ThreadRoot root = new ThreadRoot(runtime, active().environment, null);
        root.outer = this;
        inner = root;
        return root;
    }

    /** Tells whether the thread runs blocking work of {@code runtime}, whatever it has entered since. */
    boolean worksFor(LocalRuntime runtime) {
        return outer != null ? outer.worksFor(runtime) : isBlockingWork() && owner() == runtime;
    }

    boolean isBlockingWork() {
        return origin != null;
    }

    @Override
    @Nullable
    Node enclosing() {
        return origin;
    }

    @Override
    boolean isBusy() {
        return busy;
    }

    @Override
    public void wake() {
        waker.wake();
    }

    /** Makes the thread's current and later unshielded awaits throw the failure of {@code scope}, until it is closed. */
    public void fail(Watched scope) {
        synchronized (this) {
            if (failed.contains(scope)) {
                return;
            }
            List<Watched> longer = new ArrayList<>(failed);
            longer.add(scope);
            failed = longer;
        }
        for (ThreadRoot root = this; root != null; root = root.inner) {
            root.wake();
        }
    }

    /** Returns the thread's failed scopes, in this runtime and in those that it came from. */
    private List<Watched> failedScopes() {
        List<Watched> further = outer == null ? List.of() : outer.failedScopes();
        return further.isEmpty()
                ? failed
                : Stream.concat(failed.stream(), further.stream()).toList();
    }

    @Override
    void requireHeadroom() {
        super.requireHeadroom();
        blocked = false;
    }

    @Override
    boolean detach(Group group) {
        if (!failed.isEmpty()) {
            synchronized (this) {
                failed = failed.stream().filter(scope -> scope != group).toList();
            }
        }
        return super.detach(group);
    }

    /** Implements {@link Future#await()}. */
    public <T extends @Nullable Object> T await(Future<T> future, boolean shielded) throws Exception {
        if (blocked && !shielded && !(future instanceof Fiber<?> task && task.isDone())) {
            requireHeadroom();
        }
        Subregion region = new Subregion(active(), shielded);
        boolean interrupted = false;
        boolean retained = false;
        List<Watched> causes = List.of(); // remembered, since a scope may be closed elsewhere before the await ends
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                if (!shielded && causes.isEmpty()) {
                    causes = failedScopes();
                }
                if (!shielded && (interrupted || !causes.isEmpty())) {
                    region.cancel();
                }
                if (poll(region, future) instanceof Poll.Ready<T> ready) {
                    return ready.value();
                }
                if (!waker.consume()) {
                    awaited = future;
                    retained = retained || retainFor(region);
                    if (retained) {
                        owner().scheduler.recoverIfShaken();
                        blocked = true;
                        waker.await();
                    }
                }
            }
        } catch (Throwable thrown) {
            if (thrown instanceof VirtualMachineError) {
                closeGroupsIn(region);
            }
            Throwable failure = blameScope(causes.isEmpty() ? failedScopes() : causes, thrown, shielded);
            if (failure == null && interrupted && !shielded) {
                interrupted = false;
                failure = Failures.combine(new InterruptedException(), thrown);
            } else if (failure == null && thrown instanceof Cancelled && origin == null && owner().isClosing()) {
                failure = Failures.combine(new CancellationException("The runtime was closed"), thrown);
            }
            throw Failures.rethrow(failure != null ? failure : thrown);
        } finally {
            awaited = null;
            if (retained) {
                busy = false;
                release();
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private <T extends @Nullable Object> Poll<T> poll(Subregion region, Future<T> future) throws Exception {
        region.parent().refill(owner());
        polling = true;
        try {
            return region.poll(future);
        } finally {
            polling = false;
        }
    }

    /** Closes the scopes that the blocks in {@code region} had no heap or stack to close. */
    private void closeGroupsIn(Subregion region) throws Exception {
        Reserve.release();
        for (Group group : groups()) {
            for (Node node = group.parent; node instanceof Subregion within; node = within.parent()) {
                if (within == region) {
                    await(group::pollSealed, true);
                }
            }
        }
    }

    /** Gets ready to block. If the runtime is gone, the future is given one poll to be dropped in. */
    private boolean retainFor(Subregion region) {
        busy = true;
        if (retain()) {
            return true;
        }
        busy = false;
        if (region.wasCancelled()) {
            throw Scheduler.closed();
        }
        region.cancel();
        return false;
    }

    /** Returns the failure of one of the thread's scopes, if that is what an await must throw for {@code thrown}. */
    private @Nullable Throwable blameScope(List<Watched> scopes, Throwable thrown, boolean shielded) {
        for (Watched scope : scopes) {
            Throwable first = scope.firstFailure(shielded ? null : Failures.real(thrown));
            if (!shielded || first == thrown) {
                scope.thrownInBody(first);
                noteThrown(first);
                return first;
            }
        }
        return null;
    }

    private void noteThrown(Throwable failure) {
        for (Group group : groups()) {
            if (group instanceof Watched open) {
                open.thrownInBody(failure);
            }
        }
        if (outer != null) {
            outer.noteThrown(failure);
        }
    }
}
