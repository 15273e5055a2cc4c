package dev.roost.scope;

import static java.lang.invoke.ConstantBootstraps.fieldVarHandle;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.runtime.Group;
import dev.roost.executor.runtime.Latch;
import dev.roost.executor.runtime.Node;
import dev.roost.executor.runtime.Subregion;
import dev.roost.executor.runtime.ThreadRoot;
import dev.roost.executor.runtime.Watch;
import dev.roost.executor.scheduler.Reserve;
import dev.roost.executor.support.Enclosure;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link Scope}: what failures mean, and what closing throws. */
@SuppressWarnings("ReferenceEquality")
final class OpenScope extends Group implements Scope, Enclosure, ThreadRoot.Watched {
    private static final VarHandle FAILURES =
            fieldVarHandle(MethodHandles.lookup(), "failures", VarHandle.class, OpenScope.class, FailureLog.class);
    private static final VarHandle UNCLAIMED =
            fieldVarHandle(MethodHandles.lookup(), "unclaimed", VarHandle.class, OpenScope.class, Unclaimed.class);

    private final @Nullable Consumer<Throwable> handler; // null if the first failure fails the scope
    private final @Nullable Subregion body; // null if the scope may be kept in a field
    private final @Nullable ThreadRoot thread; // null if a task opened the scope

    private volatile @Nullable FailureLog failures;
    private volatile @Nullable Unclaimed unclaimed;
    private volatile List<Throwable> thrownInBody = List.of(); // written by the thread that opened the scope

    private OpenScope(
            Node opener, @Nullable Subregion body, @Nullable ThreadRoot thread, @Nullable Consumer<Throwable> handler) {
        super(body != null ? body : opener);
        this.body = body;
        this.thread = thread;
        this.handler = handler;
        attach();
    }

    static Scope failFast() {
        Node opener = Node.current();
        ThreadRoot thread = opener.takeScopePermit() ? null : ThreadRoot.forBlocking("Scope.open()");
        Subregion body = new Subregion(opener, false);
        Scope scope = new OpenScope(opener, body, thread, null);
        if (thread != null) {
            thread.activate(body);
        }
        return scope;
    }

    static Scope supervising(Consumer<Throwable> handler) {
        Node opener = Node.current();
        boolean inTryHeader = opener.takeScopePermit();
        requireNonNull(handler, "handler");
        return inTryHeader
                ? new OpenScope(opener, new Subregion(opener, false), null, handler)
                : new OpenScope(opener, null, ThreadRoot.ifBlockable(), handler);
    }

    @Override
    public <T extends @Nullable Object> Task<T> fork(Future<T> future) {
        return start(future, null);
    }

    @Override
    public Future<?> fork(Future<?> future, String site) {
        return start(future, site);
    }

    private <T extends @Nullable Object> Task<T> start(Future<T> future, @Nullable String site) {
        ChildTask<T> task = new ChildTask<>(this, future, site);
        spawn(task);
        return task;
    }

    @Override
    public Future<@Nullable Void> join() {
        return new Watch<@Nullable Void>() {
            @Override
            protected @Nullable Latch subscribe(Node cx) {
                refuseChild(cx, "join");
                return whenEmpty(this);
            }

            @Override
            public void describe(Description description) {
                description.line("joining a scope");
            }

            @Override
            protected Poll<@Nullable Void> outcome(Node cx) {
                cx.throwIfCancelled(); // the last child may have failed just now
                return Poll.done();
            }
        };
    }

    @Override
    public Future<@Nullable Void> drain(Duration grace) {
        return new Drain(this, requireNonNull(grace, "grace"));
    }

    @Override
    public @Nullable Context body() {
        return body;
    }

    @Override
    public Future<@Nullable Void> closing() {
        return closingAfter(null);
    }

    @Override
    public Future<@Nullable Void> closingAfter(@Nullable Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            Reserve.release();
        }
        return new Closing(failure);
    }

    @Override
    public void close() {
        OutOfMemoryError outcome = null;
        while (true) {
            try {
                ThreadRoot caller = ThreadRoot.forBlocking("Scope.close()");
                if (body != null && caller == thread) {
                    leaveBody(caller, body);
                }
                caller.await(closing(), true);
                break;
            } catch (OutOfMemoryError failure) { // the scope's own, which comes once, or else closing must go on
                outcome = outcome == null && isSealed() ? failure : outcome;
                makeRoom();
            } catch (Exception failure) {
                throw Failures.rethrow(failure);
            }
        }
        if (outcome != null) {
            // One with no trace is the JVM's spare, which the body may have thrown too: Java rejects self-suppression.
            throw outcome.getStackTrace().length > 0 ? outcome : new OutOfMemoryError(outcome.getMessage());
        }
    }

    private static void leaveBody(ThreadRoot thread, Subregion body) {
        for (Node node = thread.active(); node instanceof Subregion region; node = region.parent()) {
            if (region == body) {
                thread.activate(body.parent());
                return;
            }
        }
    }

    private void refuseChild(Node caller, String verb) {
        if (contains(caller)) {
            throw new IllegalStateException("A task cannot " + verb + " its own scope, since that waits for the task"
                    + " itself. Call cancel(), or leave it to the code that opened the scope.");
        }
    }

    @Override
    protected String kind() {
        return handler == null ? "scope" : "supervised scope";
    }

    @Override
    protected void childFailed(Throwable failure) {
        if (handler == null) {
            fail(failure);
            return;
        }
        try {
            handler.accept(failure);
        } catch (Throwable thrown) {
            fail(Failures.combine(thrown, failure));
        }
    }

    /**
     * Keeps a task whose value needs releasing, to release that if the scope is left by an exception.
     * A supervised scope does not: it lives long, and its tasks do not fall together.
     */
    void keepUnclaimed(ChildTask<?> task) {
        if (handler != null) {
            return;
        }
        if (unclaimed == null) {
            UNCLAIMED.compareAndSet(this, null, new Unclaimed());
        }
        requireNonNull(unclaimed).add(task);
    }

    void claim(ChildTask<?> task) {
        Unclaimed resources = unclaimed;
        if (resources != null) {
            resources.remove(task);
        }
    }

    private void fail(Throwable failure) {
        while (true) {
            try {
                tryFail(failure);
                return;
            } catch (OutOfMemoryError _) {
                makeRoom();
            }
        }
    }

    /** For a step of failing or closing that has run out of memory, which the children may be holding. */
    private void makeRoom() {
        cancelWithoutMemory();
        Reserve.makeRoom();
    }

    private void tryFail(Throwable failure) {
        boolean first = firstFailure(failure) == failure;
        if (thread != null) {
            thread.fail(this); // for each failure: this child may be done before the first has got this far
        }
        if (!first) {
            return;
        }
        if (body != null) {
            body.cancel();
        }
        cancel();
    }

    private void record(Throwable failure) {
        if (failures != null || !FAILURES.compareAndSet(this, null, new FailureLog(failure))) {
            requireNonNull(failures).add(failure);
        }
    }

    @Override
    public Throwable firstFailure(@Nullable Throwable other) {
        if (other != null) {
            record(other);
        }
        return requireNonNull(failures).first();
    }

    @Override
    public void thrownInBody(Throwable failure) {
        if (thread != null && !thrownInBody.contains(failure)) {
            List<Throwable> longer = new ArrayList<>(thrownInBody);
            longer.add(failure);
            thrownInBody = longer;
        }
    }

    @Override
    protected @Nullable Throwable takeFailure() {
        FailureLog log = failures;
        Throwable failure = log == null ? null : log.takeForOpener();
        return failure == null || thrownInBody.contains(failure) ? null : failure;
    }

    private @Nullable Throwable takeFailureElsewhere() {
        FailureLog log = failures;
        return log == null ? null : log.takeForOthers();
    }

    /** Cancels the children, waits for them whatever happens, and throws the scope's failure. */
    private final class Closing implements Future<@Nullable Void> {
        private final @Nullable Throwable bodyFailure;
        private boolean started;

        Closing(@Nullable Throwable bodyFailure) {
            this.bodyFailure = bodyFailure;
        }

        @Override
        public void describe(Description description) {
            description.line("closing a scope");
        }

        @Override
        public Poll<@Nullable Void> poll(Context cx) {
            Node caller = (Node) cx;
            refuseChild(caller, "close");
            boolean byOpener = caller.root() == parent().root();
            if (handler == null && !byOpener) {
                throw new IllegalStateException("Only the try statement that called Scope.open() may close that scope."
                        + " Call cancel(), or use Scope.supervised for a scope that is closed elsewhere.");
            }
            if (!started) {
                started = true;
                Throwable real = bodyFailure == null ? null : Failures.real(bodyFailure);
                if (real != null) {
                    record(real);
                }
            }
            if (!pollClose(cx.waker())) {
                return cx.cleaningUp();
            }
            Unclaimed resources = unclaimed;
            if (resources != null && (bodyFailure != null || failures != null || parent().isCancelled())) {
                resources.discardAll(OpenScope.this::record);
            }
            Throwable failure = byOpener ? takeFailure() : takeFailureElsewhere();
            if (failure != null) {
                throw Failures.rethrow(failure);
            }
            return Poll.done();
        }
    }
}
