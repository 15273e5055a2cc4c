package dev.roost.testkit;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Runs a future again and again in a simulation, and cancels it one step later each time. Every await is a step, whether
 * or not it has to wait, in the future and in the tasks that it forks.
 *
 * {@snippet :
 * CancellationSweep.run(sweep -> {
 *     var permits = new Semaphore(1);
 *     sweep.drive(transfer(permits));
 *     assertEquals(1, permits.available());
 * });
 * }
 */
public final class CancellationSweep {
    private static final int MAX_STEPS = 5_000;
    private static final long SEED = 1;

    private final TestBed bed = TestBed.simulated(SEED);
    private final int step;

    // Owned by whoever has the simulation's turn.
    private boolean driven;
    private int stepsTaken;
    private @Nullable String cancelledAt;

    private CancellationSweep(int step) {
        this.step = step;
    }

    /** One run of a sweep. It runs on an ordinary thread of its own, with a fresh runtime current. */
    @FunctionalInterface
    public interface Trial {
        /** Makes fresh state, passes a future to {@link CancellationSweep#drive}, and checks the state. */
        void run(CancellationSweep sweep) throws Exception;
    }

    /**
     * Runs {@code trial} once for each step of its future, and once more to the future's end.
     *
     * @return the number of steps
     * @throws AssertionError for the first run that fails, hangs, or leaks a task or a socket, with the awaits that it
     *     was cancelled at; or if the future has more than 5,000 steps
     */
    public static int run(Trial trial) {
        for (int step = 1; step <= MAX_STEPS; step++) {
            if (!new CancellationSweep(step).reachesItsStep(trial)) {
                return step - 1;
            }
        }
        throw new AssertionError("The future had not ended after " + MAX_STEPS + " steps. Give it less to do.");
    }

    /**
     * Runs {@code future} as a task, cancels it at this run's step, and blocks until it has ended. One that comes to wait
     * for ever is cancelled then. Its value is {@linkplain Future#discard discarded}.
     *
     * @return true if it ended with a value, and false if it ended as cancelled
     * @throws Exception the future's failure
     */
    public <T extends @Nullable Object> boolean drive(Future<T> future) throws Exception {
        if (driven) {
            throw new IllegalStateException("A trial drives one future. Join several in one async block.");
        }
        driven = true;
        Task<T> task;
        try (var scope = Scope.open()) {
            task = scope.fork(future);
            bed.part(Schedule.class).orElseThrow().onStep(() -> count(task));
            Async.race(scope.join(), bed.part(VirtualClock.class).orElseThrow().lastLull())
                    .await();
        }
        T value;
        try {
            value = task.await();
        } catch (CancellationException _) {
            return false;
        }
        future.discard(value);
        return true;
    }

    private void count(Task<?> task) {
        if (!task.isDone() && ++stepsTaken == step) {
            cancelledAt = bed.tasks();
            task.cancel();
        }
    }

    private boolean reachesItsStep(Trial trial) {
        bed.runAndFinish(() -> trial.run(this)).ifPresent(failure -> {
            String when = cancelledAt == null
                    ? "Failed when left to run to its end: " + failure
                    : "Failed when cancelled at step " + step + ": " + failure + "\nIt was cancelled here:\n"
                            + cancelledAt;
            throw new AssertionError(when, failure);
        });
        if (!driven) {
            throw new IllegalStateException("The trial never called drive(future), so there is nothing to cancel.");
        }
        return cancelledAt != null;
    }
}
