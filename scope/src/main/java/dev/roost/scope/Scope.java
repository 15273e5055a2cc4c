package dev.roost.scope;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Block;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.VoidBlock;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Owns tasks. When {@link #close()} returns, by any path, every one of them has ended and its cleanup has run.
 *
 * {@snippet :
 * try (var scope = Scope.open()) {
 *     Task<User> user = scope.fork(loadUser(id));
 *     Task<List<Order>> orders = scope.fork(loadOrders(id));
 *     return new Page(user.await(), orders.await());
 * }
 * }
 *
 * <p>Scopes work in async blocks and on ordinary and virtual threads. A scope opened inside a task is that task's child:
 * it shares its runtime and task-locals, and cancelling the task cancels the scope's children. Any task or thread may
 * fork into an open scope. A scope's memory is proportional to its live children.
 */
public sealed interface Scope extends AsyncCloseable permits OpenScope {
    /**
     * Opens a scope in which a child's failure cancels the other children and the body of the try statement. The
     * statement then throws the first real failure itself, with the others suppressed on it. Catching that failure at
     * the task's handle does not save the scope: recover inside the child. If the scope fails or is cancelled from
     * above, or a block leaves it by an exception, any task's value that is a resource and was not awaited is released.
     *
     * <p>Call this only in the header of a try-with-resources statement. On an ordinary thread the body's current and
     * later unshielded awaits throw the failure, and {@link #close()} throws it if none did.
     *
     * @throws IllegalStateException in code that a task runs outside an async block
     */
    static Scope open() {
        return OpenScope.failFast();
    }

    /**
     * Opens a scope whose children fail one by one: a failure goes to {@code handler} and to whoever awaits that task,
     * and the rest go on. The handler runs on the child's worker, so it must not block, and may be called by several at
     * once. If it throws, the scope fails as {@link #open()} describes.
     *
     * <p>This kind may be kept in a field and closed elsewhere. If the task that opened it ends first, that closes it.
     */
    static Scope supervised(Consumer<Throwable> handler) {
        return OpenScope.supervising(handler);
    }

    /**
     * Starts {@code future} as a child task, and returns its handle, which may be ignored. A forked task always starts,
     * so its {@code finally} blocks always run. If the scope is cancelled or closing, it starts cancelled.
     *
     * @throws IllegalStateException if the scope is closed
     */
    <T extends @Nullable Object> Task<T> fork(Future<T> future);

    /** Like {@link #fork(Future)}, for an async block. */
    default <T extends @Nullable Object> Task<T> fork(Block<T> block) {
        return fork(block.start());
    }

    /** Like {@link #fork(Future)}, for an async block that returns nothing. */
    default Task<@Nullable Void> fork(VoidBlock block) {
        return fork(block.start());
    }

    /**
     * Returns a future that ends once the scope has no children, counting those forked meanwhile. Dropping it leaves the
     * children running. Awaited by one of the children it throws {@link IllegalStateException}.
     */
    @CheckReturnValue
    Future<@Nullable Void> join();

    /**
     * Returns a future that {@linkplain #join() joins} for at most {@code grace}, and then, if children are left,
     * {@linkplain #cancel() cancels} the scope and waits for them. Dropping it within the grace period leaves the
     * children running.
     */
    @CheckReturnValue
    Future<@Nullable Void> drain(Duration grace);

    /** Cancels the children, present and future, but not the body. It does not wait, and is safe from any thread. */
    void cancel();

    /**
     * Cancels the children that still run and waits for them: await {@link #join()} first to let them finish. Neither
     * cancellation nor an interrupt cuts the wait short. If the scope has failed, this throws the failure as it is,
     * checked or not.
     *
     * @throws IllegalStateException if called by one of the children, or by a task outside an async block
     */
    @Override
    void close();
}
