package dev.roost.sync.stream;

import dev.roost.executor.Async;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import org.jspecify.annotations.Nullable;

/**
 * The first stage of a stream, with the state that all its stages share. The consumer of the moment owns every field.
 *
 * @param <T> the type of the items
 */
abstract class Source<T> implements Pull<T> {
    /** Set by whichever stage finds the end. */
    boolean ended;

    /** Set while a read is running or waiting, which also keeps the stream's own block from reading or closing it. */
    boolean busy;

    private boolean closed;
    private @Nullable Throwable failure;

    /** Returns the work of closing, which is done once and is never cancelled. */
    abstract Future<@Nullable Void> release();

    /** Returns what a pull that is pending waits for, if that is a future. Any thread may ask, for a task dump. */
    @Nullable
    Future<?> awaited() {
        return null;
    }

    /** Releases an item that nobody will receive, as {@link Future#discard} does. */
    static void discard(@Nullable Object item) {
        Async.<@Nullable Object>ready(item).discard(item);
    }

    final Future<@Nullable Void> closing() {
        return new Future<@Nullable Void>() {
            private @Nullable Future<@Nullable Void> release;

            @Override
            public Poll<@Nullable Void> poll(Context cx) throws Exception {
                if (release == null) {
                    if (closed) {
                        return Poll.done();
                    }
                    refuseIfBusy();
                    closed = true;
                    ended = true;
                    release = release().shield();
                }
                return release.poll(cx);
            }

            @Override
            public void describe(Description description) {
                description.line("closing a stream").awaits(awaited());
            }
        };
    }

    final void refuseIfBusy() {
        if (busy) {
            throw new IllegalStateException(
                    "A stream or generator has one consumer at a time, and a read has not ended."
                            + " Let it end or cancel it first. To stop from within the block, return. To share items among"
                            + " consumers, use a Channel.");
        }
    }

    /** The future of one item from {@code last}, the stream's last stage. */
    final class Next<R> implements Future<@Nullable R> {
        private final Pull<R> last;
        private @Nullable Context waiting;
        private boolean started;

        Next(Pull<R> last) {
            this.last = last;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public Poll<@Nullable R> poll(Context cx) throws Exception {
            if (!started) {
                start();
            } else if (waiting != cx) {
                throw new IllegalStateException("This next() was already awaited. Call next() again for each item.");
            }
            waiting = null;
            R item;
            try {
                item = last.pull(cx);
            } catch (Throwable thrown) {
                busy = false;
                failure = thrown instanceof Cancelled ? null : thrown;
                throw thrown;
            }
            if (item != null || ended) {
                busy = false;
                return Poll.<@Nullable R>ready(item);
            }
            waiting = cx;
            return cx.<@Nullable R>cleaningUp();
        }

        @Override
        public void describe(Description description) {
            description.line("reading a stream").awaits(awaited());
        }

        private void start() {
            refuseIfBusy();
            started = true;
            if (failure != null) {
                throw Failures.rethrow(failure);
            }
            busy = true;
        }
    }
}
