package dev.roost.executor.support;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.runtime.Node;
import org.jspecify.annotations.Nullable;

/**
 * The base of every woven block. The generated {@link #poll} has this shape:
 *
 * {@snippet :
 * switch (enter(cx)) { case 0: goto start; case k: restore live values; f = resumed(); goto poll_k; }
 * start: ...
 *         f = the future to await;
 *         if (!proceed(f, cx)) goto suspend_k;
 * poll_k: p = f.poll(polling(cx));            // called here, so that each await has its own type profile
 *         if (suspends(p, cx)) goto suspend_k;  // may throw Cancelled, so it is inside the source's try ranges
 *         use value(p) ...
 *         return Poll.ready(result);
 * suspend_k: spill live values; return suspend(f, k, cx);
 * }
 *
 * @param <T> the type of the block's value
 */
public abstract class Machine<T extends @Nullable Object> implements Future<T> {
    private static final int BUSY = -1;

    // 0 before the first poll, k while suspended at the k-th await, BUSY while running and after the end.
    // Like all fields here it belongs to the task that polls, whose hand-over between workers publishes it.
    private int state;
    private @Nullable Future<?> awaited;
    private @Nullable Context owner;

    /** Creates a machine that has not started. */
    protected Machine() {}

    /** Begins a poll, and returns the await to resume at, or 0 to start from the top. */
    @SuppressWarnings("ReferenceEquality")
    public final int enter(Context cx) {
        int at = state;
        if (at == 0) {
            state = BUSY;
            ((Node) cx).checkDepth();
        } else if (at > 0 && owner == cx) {
            state = BUSY;
            ((Node) cx).descend();
        } else {
            throw secondAwait();
        }
        return at;
    }

    /** Begins the only poll of a block that has no await. */
    public final void enterOnce() {
        if (state != 0) {
            throw secondAwait();
        }
        state = BUSY;
    }

    /** Hands back the future that the block was suspended on. */
    public final Future<?> resumed() {
        Future<?> future = requireNonNull(awaited);
        awaited = null;
        return future;
    }

    /** Begins an await. False means that the poll's budget is spent: suspend before polling {@code future}. */
    public static boolean proceed(Future<?> future, Context cx) {
        requireNonNull(future, "Cannot await null");
        return ((Node) cx).checkpoint();
    }

    /** Prepares {@code cx} for one poll of an awaited future, and returns it. */
    public static Context polling(Context cx) {
        ((Node) cx).beforePoll();
        return cx;
    }

    /** Tells whether the block must suspend. Throws {@link Cancelled} if a dropped future has ended by being pending. */
    public static boolean suspends(Poll<?> poll, Context cx) {
        if (poll instanceof Poll.Ready) {
            return false;
        }
        ((Node) cx).afterPending(poll);
        return true;
    }

    /** Returns the value of a poll that did not suspend. */
    public static @Nullable Object value(Poll<?> poll) {
        return ((Poll.Ready<?>) poll).value();
    }

    /** Notes that the block waits for {@code future} at await {@code point}, counted from 1, and returns pending. */
    @SuppressWarnings("ReferenceEquality")
    public final Poll<T> suspend(Future<?> future, int point, Context cx) {
        awaited = future;
        state = point;
        if (owner != cx) {
            owner = cx;
        }
        return ((Node) cx).cleaningUp(); // a wrapper that sees a cancellation only now must not end the block
    }

    /**
     * Returns what to await in place of {@code resource.close()}.
     *
     * @param failure what the body of the try-with-resources statement threw, or null
     */
    public Future<?> closing(AsyncCloseable resource, @Nullable Throwable failure) {
        return resource instanceof Enclosure scope
                ? scope.closingAfter(failure)
                : resource.closing().shield();
    }

    /** Stands in for {@code scope.fork(future)}. */
    public static Future<?> fork(Object scope, Future<?> future, String site) {
        return ((Enclosure) scope).fork(future, site);
    }

    /** Returns what to throw when closing a resource, or cancellation in a {@code finally}, follows {@code failure}. */
    public static Throwable combine(Throwable failure, Throwable next) {
        return Failures.combine(failure, next);
    }

    /**
     * Returns the future that the block is suspended on, or null if it is not suspended. Any thread may ask, but only the
     * one that polls is sure of a current answer.
     */
    public final @Nullable Future<?> awaited() {
        return awaited;
    }

    /**
     * Returns the await that the block is suspended at, or else where the block is written. As with {@link #awaited()},
     * another thread may get an old answer.
     */
    public final StackTraceElement location() {
        String[] parts = sourceMap().split("/", -1);
        int line = Integer.parseInt(parts[3 + Math.max(state, 0)]);
        return new StackTraceElement(parts[0], parts[1], parts[2].isEmpty() ? null : parts[2], line);
    }

    @Override
    public void describe(Description description) {
        description.line("at " + location()).awaits(awaited);
    }

    /** Returns {@code class/method/file/line}, and then {@code /line} for each await. An unknown line is -1. */
    protected abstract String sourceMap();

    static IllegalStateException secondAwait() {
        return new IllegalStateException("This async block was already awaited. A future has one owner and runs once:"
                + " make a new one for each await, or fork it and share the Task.");
    }
}
