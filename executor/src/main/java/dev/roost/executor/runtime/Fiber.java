package dev.roost.executor.runtime;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import dev.roost.executor.scheduler.Job;
import dev.roost.executor.scheduler.Reserve;
import dev.roost.executor.scheduler.Worker;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A task: a root that workers poll. As a future, it is the task's owning handle.
 *
 * <p>There may be millions, so its fields fill 56 bytes exactly. Add none lightly.
 *
 * @param <T> the type of the task's value
 */
public class Fiber<T extends @Nullable Object> extends Root implements Job, Future<T> {
    // IDLE -> OWNED, by a waker, who queues it.    OWNED -> WOKEN, by a waker, who leaves it at that.
    // WOKEN -> OWNED, by a worker, before a poll.    OWNED -> IDLE, by the worker, after a poll.
    // A task is born OWNED, and stays so when it yields and when it ends, so none of those costs an atomic.
    private static final byte OWNED = 0;
    private static final byte WOKEN = 1;
    static final byte IDLE = 2;

    private static final VarHandle STATE =
            fieldVarHandle(MethodHandles.lookup(), "state", VarHandle.class, Fiber.class, byte.class);
    private static final VarHandle OUTCOME =
            fieldVarHandle(MethodHandles.lookup(), "outcome", VarHandle.class, Fiber.class, Object.class);

    final Group group;

    @Nullable
    Object label; // where it was forked, or a TaskLabel once it is named; both are immutable, so any thread may look

    @Nullable
    Fiber<?> older; // its siblings, guarded by the group's lock

    @Nullable
    Fiber<?> newer;

    volatile byte state;
    // Owned by the worker that runs it. It is kept after the end only if it may have its own way to discard the value.
    private @Nullable Future<T> future;

    // null -> Latch, by the first to wait.    null | Latch -> Poll.Ready | Throwable, by the worker, at the end.
    private volatile @Nullable Object outcome;

    /** Creates a task for {@link Group#spawn}; {@code site} tells where it was forked. */
    public Fiber(Group group, Future<T> future, @Nullable String site) {
        this.group = group;
        this.future = requireNonNull(future, "future");
        this.label = site;
    }

    @Override
    final LocalRuntime owner() {
        return group.runtime;
    }

    @Override
    final Node enclosing() {
        return group.parent;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public final void wake() {
        if (Thread.currentThread() instanceof Worker worker && worker.current() == this) {
            worker.requeueCurrent();
            return;
        }
        for (byte seen; (seen = (byte) STATE.compareAndExchange(this, IDLE, OWNED)) != IDLE; ) {
            if (STATE.compareAndSet(this, seen, WOKEN)) { // a write even if it is woken, so the next poll sees ours
                return;
            }
        }
        try {
            group.runtime.scheduler.schedule(this);
        } catch (VirtualMachineError _) { // as dropped(), for which there may be no stack
            state = IDLE;
            group.runtime.scheduler.shaken = true;
        }
    }

    @Override
    public final void dropped() {
        state = IDLE;
        group.runtime.scheduler.shaken = true;
    }

    @Override
    public final boolean run(Worker worker) {
        Retirees.flushUnlessOf(group, worker);
        if (state != OWNED) {
            byte _ = (byte) STATE.getAndSet(this, OWNED);
        }
        if (isFresh()) {
            worker.started++;
        }
        refill(group.runtime);
        Object end = step();
        if (end != null && finish(end, worker)) {
            return false;
        }
        Object ambient = Ambient.take();
        if (ambient != null || environment.ambient() != null) {
            keepAmbient(ambient);
        }
        return worker.isYielding() || !STATE.compareAndSet(this, OWNED, IDLE);
    }

    private void keepAmbient(@Nullable Object ambient) {
        try {
            environment = environment.withAmbient(ambient);
        } catch (OutOfMemoryError _) {
            Reserve.release(); // the task goes on with the state that it had before this poll
        }
    }

    /** Polls once, and returns how the future ended, or null if it has not. */
    private @Nullable Object step() {
        try {
            Ambient.install(environment.ambient());
            Poll<T> poll = drive(requireNonNull(future));
            return poll instanceof Poll.Ready ? poll : null;
        } catch (OutOfMemoryError thrown) {
            Reserve.release();
            return thrown;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /**
     * Ends the task, or returns false if it must first close the scopes that it left open. Any step may run out of memory,
     * if only because the JVM links it, and can then be taken again.
     */
    private boolean finish(Object end, Worker worker) {
        Object result = null;
        while (true) {
            try {
                if (hasGroups()) {
                    windDown(end, worker);
                    return false;
                }
                if (result == null) {
                    result = tellGroup(end, worker);
                    worker.ended++;
                }
                publish(result, worker);
                return true;
            } catch (OutOfMemoryError _) {
                cancelGroupsWithoutMemory();
                Reserve.makeRoom();
            }
        }
    }

    private void windDown(Object end, Worker worker) {
        if (end instanceof OutOfMemoryError) {
            cancelGroupsWithoutMemory();
        }
        future = new WindDown<>(this, requireNonNull(future), end);
        worker.requeueCurrent();
    }

    /** The group hears first, so that whoever sees the task done also sees what that led to. Returns the outcome. */
    private Object tellGroup(Object end, Worker worker) {
        if (end instanceof Poll.Ready<?> ready) {
            produced(ready.value(), future);
            return end;
        }
        Throwable failure = Failures.real((Throwable) end);
        if (failure == null) {
            return end;
        }
        if (!(failure instanceof OutOfMemoryError)) { // the JVM reuses these, and what memory is left has better uses
            ForkTrace.record(this, failure);
        }
        group.childFailed(failure);
        worker.failed++;
        return failure;
    }

    private void publish(Object result, Worker worker) {
        Ambient.take();
        if (!(result instanceof Poll.Ready<?> ready && ready.value() != null && mayHaveDisposer(future))) {
            future = null;
        }
        environment = Environment.EMPTY;
        worker.release();
        if (OUTCOME.getAndSet(this, result) instanceof Latch waiters) {
            waiters.open();
        }
        Retirees.retire(this, worker);
    }

    /** Called on the worker with the task's value and the future that gave it, before the task counts as done. */
    protected void produced(@Nullable Object value, @Nullable Future<T> source) {}

    /** Called when somebody is given the task's value. */
    protected void claimed() {}

    /** Returns the group that the task was forked into. */
    protected final Group group() {
        return group;
    }

    /** Tells whether the task has ended. */
    public final boolean isDone() {
        Object seen = outcome;
        return seen != null && !(seen instanceof Latch);
    }

    /** Returns null if the task has ended, or else a latch that {@code waker} has been added to. */
    public final @Nullable Latch whenDone(Waker waker) {
        if (outcome == null) {
            Latch latch = new Latch(waker);
            if (OUTCOME.compareAndSet(this, null, latch)) {
                return latch;
            }
        }
        return outcome instanceof Latch latch && latch.add(waker) ? latch : null;
    }

    /** Returns or throws what the task ended with, as {@code awaiter} should see it. */
    @SuppressWarnings("unchecked")
    public final Poll<T> outcome(Node awaiter) {
        Object end = requireNonNull(outcome);
        if (end instanceof Poll.Ready) {
            claimed();
            return (Poll<T>) end;
        }
        if (end instanceof Cancelled) {
            if (Cancellation.catchUp(awaiter)) {
                awaiter.throwIfCancelled();
            }
            throw new CancellationException("The awaited task was cancelled");
        }
        throw Failures.rethrow((Throwable) end);
    }

    @Override
    public final Poll<T> poll(Context cx) {
        if (isDone()) {
            return outcome((Node) cx);
        }
        refuseSelf((Node) cx);
        if (cx.isCancelled()) {
            cancel();
        }
        return whenDone(cx.waker()) == null ? outcome((Node) cx) : cx.cleaningUp();
    }

    /** Tells whether {@code ended} must be kept for {@link #discard}, along with all that it refers to. */
    protected boolean mayHaveDisposer(@Nullable Future<T> ended) {
        return false;
    }

    @Override
    public final void discard(T value) {
        Future<T> source = future;
        if (source != null) {
            source.discard(value);
        } else {
            Future.super.discard(value);
        }
    }

    /** Throws if {@code awaiter} is within this task. */
    @SuppressWarnings("ReferenceEquality")
    public final void refuseSelf(Node awaiter) {
        Root opener = group.parent.root();
        for (Node above = awaiter; above != null && above.root() != opener; above = above.enclosing()) {
            if (above == this) {
                throw new IllegalStateException("A task cannot be awaited by itself or by work that it started: that"
                        + " would never end. Await it from outside.");
            }
        }
    }

    /** Gives the task a name for dumps. */
    protected final void name(String name) {
        label = new TaskLabel(requireNonNull(name, "name"), TaskLabel.of(this).site());
    }

    /** A hint. */
    final boolean isIdle() {
        return state == IDLE;
    }

    /** A hint, except to the worker that runs the task. */
    final @Nullable Future<T> future() {
        return future;
    }

    @Override
    public void describe(Description description) {
        description.line(TaskLabel.of(this).reference());
    }
}
