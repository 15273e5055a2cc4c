package dev.roost.executor.scheduler;

import dev.roost.executor.spi.TaskOrder;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One worker's runnable jobs. Any thread may add to it or steal from it.
 *
 * <p>What a job forks or wakes runs next, in that order, while its data is still in the cache; so a tree of tasks runs
 * depth first and stays small. Everything else waits in line. At the end of each round the first kind joins the line
 * too, so that nothing starves.
 */
final class RunQueue extends SpinLock {
    private Ring latest = new Ring(); // from the job that is running
    private Ring recent = new Ring(); // from earlier jobs of this round
    private Ring line = new Ring();

    /** Only the owner calls this, having just passed an atomic that published the job. */
    void addNext(Job job) {
        if (latest.tryAppend(job)) {
            return;
        }
        lock();
        try {
            latest.addLast(job);
        } finally {
            unlock();
        }
    }

    void addLast(Job job) {
        lock();
        try {
            line.addLast(job);
        } finally {
            unlock();
        }
    }

    /** Empties {@code jobs} into the line. */
    void addAll(Ring jobs) {
        lock();
        try {
            jobs.moveFirst(jobs.size(), line);
        } finally {
            unlock();
        }
        jobs.trim();
    }

    /** Puts {@code yielded} in line, if there is one, and takes the job to run. */
    @Nullable
    Job next(@Nullable Job yielded) {
        lock();
        try {
            if (yielded != null) {
                line.addLastOrDrop(yielded);
            }
            if (latest.size() > 0) {
                Job job = latest.removeFirst();
                settleLatest();
                return job;
            }
            Ring source = recent.size() > 0 ? recent : line;
            return source.size() > 0 ? source.removeFirst() : null;
        } finally {
            unlock();
        }
    }

    /** Takes the job that {@code order} picks. Only the owner removes jobs while there is an order. */
    @Nullable
    Job pick(TaskOrder order) {
        endRound(null);
        int runnable = line.size();
        if (runnable == 0) {
            return null;
        }
        int index = Objects.checkIndex(order.next(runnable), runnable);
        lock();
        try {
            return line.remove(index);
        } finally {
            unlock();
        }
    }

    /** Puts every job in line, {@code yielded} last. */
    void endRound(@Nullable Job yielded) {
        lock();
        try {
            settleLatest();
            if (line.size() == 0) {
                Ring empty = line;
                line = recent;
                recent = empty;
            } else {
                recent.moveFirst(recent.size(), line);
            }
            if (yielded != null) {
                line.addLastOrDrop(yielded);
            }
        } finally {
            unlock();
        }
    }

    /**
     * Moves half of the jobs, rounded up, or all of them: those that have waited longest. The caller brings the empty
     * {@code loot} that this returns, so that jobs can leave a stuck worker when memory has run out.
     */
    Ring steal(boolean all, Ring loot) {
        lock();
        try {
            int wanted = all ? size() : (size() + 1) / 2;
            VarHandle.acquireFence(); // see Ring.tryAppend
            int fromLine = Math.min(wanted, line.size());
            int fromRecent = Math.min(wanted - fromLine, recent.size());
            line.moveFirst(fromLine, loot);
            recent.moveLast(fromRecent, loot);
            latest.moveFirst(wanted - fromLine - fromRecent, loot);
        } finally {
            unlock();
        }
        return loot;
    }

    /** Tells whether it is empty, in a way that is ordered with every add. If so, it also gives back spare memory. */
    boolean settle() {
        lock();
        try {
            latest.trim();
            recent.trim();
            line.trim();
            return size() == 0;
        } finally {
            unlock();
        }
    }

    /** Without the lock this is only a hint. */
    int size() {
        return latest.size() + recent.size() + line.size();
    }

    /** A hint of how many jobs wait in line. */
    int backlog() {
        return line.size();
    }

    /** A hint of what {@link #next(Job)} would return. */
    @Nullable
    Object peek() {
        return (latest.size() > 0 ? latest : recent.size() > 0 ? recent : line).peekFirst();
    }

    private void settleLatest() {
        if (latest.size() > 16 && recent.size() == 0) {
            Ring empty = recent;
            recent = latest;
            latest = empty;
        } else if (latest.size() > 0) {
            latest.moveLast(latest.size(), recent);
        }
    }
}
