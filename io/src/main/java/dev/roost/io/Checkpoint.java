package dev.roost.io;

import dev.roost.executor.Context;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import org.jspecify.annotations.Nullable;

/**
 * An operation that does nothing. A block awaits one just before it takes effect without waiting, as when it serves a
 * read from a buffer, so that it spends the poll's budget and has no effect once it is cancelled.
 */
final class Checkpoint extends Operation<@Nullable Void> {
    @Override
    protected Poll<@Nullable Void> attempt(Context cx) {
        return Poll.done();
    }
}
