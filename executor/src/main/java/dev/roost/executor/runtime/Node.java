package dev.roost.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Roost;
import dev.roost.executor.Waker;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A context: a place in the tree that can be cancelled, and the notes that one poll keeps there. */
public abstract class Node implements Context {
    /** Both the await and the operation that it polls spend a unit, so this is some 256 operations. */
    static final short FULL_BUDGET = 512;

    /** What a region gets even when its parent has none left, so that a busy arm cannot starve the other arms. */
    private static final short LEAST_BUDGET = 16;

    /** In place of a budget, under a preemptive order. Each unit below this is a step that the order cannot refuse. */
    private static final short ASK_ORDER = -1;

    /** Far less than a worker's stack holds, so that an overflow comes at an await and not inside the runtime. */
    private static final short MAX_DEPTH = 10_000;

    private static final int DROPPING = 1; // the future being polled could have seen that it is cancelled
    private static final int CLEANING = 2; // it has said that being pending is not its end
    private static final int SCOPE_ALLOWED = 4;
    private static final int FRESH = 8; // nothing has been polled here yet

    volatile boolean cancelled; // this node itself; only ever set

    // Owned by whoever is polling the root.
    private byte flags = FRESH;
    private short budget;
    private short depth; // blocks resumed so far in this poll
    Environment environment = Environment.EMPTY;

    Node() {}

    /** Returns the node that the calling code runs in: of its task, or else of its thread. */
    public static Node current() {
        return Root.ofThread().innermost();
    }

    /** Returns the root that this node belongs to. */
    public abstract Root root();

    /** Returns the node above, in this root or in the one that started it. */
    abstract @Nullable Node enclosing();

    /** Tells whether cancellation and deadlines stop here on their way down. */
    boolean isShield() {
        return false;
    }

    /** Tells whether this node, or one above it in the same root that it is not shielded from, is cancelled. */
    final boolean isMarked() {
        if (this instanceof Subregion region && !region.root().anyCancelled && !region.root().cancelled) {
            return false;
        }
        Node node = this;
        while (!node.cancelled) {
            if (!(node instanceof Subregion region) || region.isShield()) {
                return false;
            }
            node = region.parent();
        }
        return true;
    }

    @Override
    public Waker waker() {
        return root();
    }

    @Override
    public final Roost runtime() {
        return root().owner();
    }

    @Override
    public final boolean isCancelled() {
        if (!isMarked()) {
            return false;
        }
        flags |= DROPPING;
        return true;
    }

    @Override
    public final boolean checkpoint() {
        if (budget > 0) {
            budget--;
            return true;
        }
        if (budget < 0 && orderAllowsStep()) {
            return true;
        }
        flags |= CLEANING;
        waker().wake();
        return false;
    }

    private boolean orderAllowsStep() {
        boolean preempt = requireNonNull(root().owner().scheduler.preemption).preempt();
        if (budget == ASK_ORDER) {
            return !preempt;
        }
        budget++;
        return true;
    }

    @Override
    public final <T extends @Nullable Object> Poll<T> cleaningUp() {
        flags |= CLEANING;
        return Poll.pending();
    }

    @Override
    public final Region child() {
        return new Subregion(this, false);
    }

    @Override
    public final Region child(Duration limit) {
        return new TimedRegion(this, limit);
    }

    @Override
    public final Region child(Waker listener) {
        return new ListenedRegion(this, requireNonNull(listener, "listener"));
    }

    @Override
    public final Region shielded() {
        return new Subregion(this, true);
    }

    /** Must come before each poll of a future in this node. */
    public final void beforePoll() {
        flags = (byte) (isMarked() ? DROPPING : 0);
    }

    /** Must follow a poll that was not ready. Throws {@link Cancelled} if that was the end of a dropped future. */
    public final void afterPending(@Nullable Poll<?> poll) {
        requireNonNull(poll, "Future.poll returned null. Return Poll.ready(value) or Poll.pending().");
        if (flags == DROPPING) {
            throwIfCancelled();
        }
    }

    final <T extends @Nullable Object> Poll<T> drive(Future<T> future) throws Exception {
        beforePoll();
        Poll<T> poll = future.poll(this);
        if (!(poll instanceof Poll.Ready)) {
            afterPending(poll);
        }
        return poll;
    }

    final boolean isFresh() {
        return flags == FRESH;
    }

    /** Begins a poll of the whole root. */
    final void refill(LocalRuntime runtime) {
        budget = runtime.scheduler.preemption == null ? FULL_BUDGET : ASK_ORDER;
        depth = 0;
    }

    /** Goes on with the poll in {@code next}, a node of the same root. */
    public final void handOver(Node next) {
        next.budget = budget;
        next.depth = depth;
        root().activate(next);
    }

    /** Lets {@code region} poll its future, and returns what to pass to {@link #reclaim} afterwards. */
    final short lend(Node region) {
        short lent = budget > LEAST_BUDGET ? budget : budget >= 0 ? LEAST_BUDGET : ASK_ORDER - LEAST_BUDGET;
        region.budget = lent;
        // Blocks are counted as a poll resumes them, and a chain that gets a new budget at each level is never resumed.
        region.depth = budget < LEAST_BUDGET && budget >= 0 ? (short) Math.min(depth + 1, MAX_DEPTH + 1) : depth;
        return lent;
    }

    final void reclaim(Node region, short lent) {
        if (lent > 0) {
            budget = (short) Math.max(0, budget - (lent - region.budget));
        }
    }

    /** Notes that the poll has gone into one more suspended block. */
    public final void descend() {
        depth++;
    }

    /** Refuses to start a block at the end of a chain that is too long. */
    public final void checkDepth() {
        if (depth > MAX_DEPTH) {
            depth = 0; // the cleanup on the way out may start blocks
            throw new StackOverflowError("More than " + MAX_DEPTH + " async blocks are awaiting one another."
                    + " Write the recursion as a loop, or fork some of its levels as tasks.");
        }
    }

    /** Notes that a block is about to open a scope in a try header. */
    public final void allowScope() {
        flags |= SCOPE_ALLOWED;
    }

    /** Tells, once, whether {@link #allowScope()} was just called. */
    public final boolean takeScopePermit() {
        boolean allowed = (flags & SCOPE_ALLOWED) != 0;
        flags &= ~SCOPE_ALLOWED;
        return allowed;
    }

    /** Returns what code in this node inherits. */
    public final Environment environment() {
        return environment;
    }

    /** Sets what code in this node inherits. The caller puts the old one back before its poll ends. */
    public final void environment(Environment next) {
        environment = next;
    }
}
