package dev.roost.testkit;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The seeded choice of what runs next. Purely random choices seldom let one task get far ahead of another, so each seed
 * also has a temperament: how often it favours the oldest or the newest candidate, and how often it preempts.
 *
 * <p>All state belongs to whoever has the turn.
 */
final class Schedule {
    private static final int[] FAVOUR_PERCENTS = {0, 50, 90};
    private static final int[] PREEMPTION_INTERVALS = {3, 10, 200};

    final Holders holders = new Holders(true);

    private final RandomGenerator random;
    private final boolean favoursNewest;
    private final int favourPercent;
    private final int preemptionInterval;
    private @Nullable Thread worker;
    private Runnable onStep = () -> {};

    Schedule(RandomGenerator random) {
        this.random = random;
        this.favoursNewest = random.nextBoolean();
        this.favourPercent = FAVOUR_PERCENTS[random.nextInt(FAVOUR_PERCENTS.length)];
        this.preemptionInterval = PREEMPTION_INTERVALS[random.nextInt(PREEMPTION_INTERVALS.length)];
    }

    /** Has {@code listener} called before each poll of a task, and at each checkpoint. */
    void onStep(Runnable listener) {
        onStep = listener;
    }

    /** Picks one of the {@code runnable} tasks, perhaps after letting some threads run. */
    int nextTask(int runnable) {
        worker = Thread.currentThread();
        while (true) {
            int choice = pick(runnable + holders.queued());
            if (choice < runnable) {
                onStep.run();
                return choice;
            }
            holders.giveTurn(choice - runnable);
        }
    }

    /** Lets one thread run, and tells whether any was waiting to. */
    boolean runThread() {
        int queued = holders.queued();
        if (queued > 0) {
            holders.giveTurn(pick(queued));
        }
        return queued > 0;
    }

    /** Tells whether the running task should yield. An ordinary thread is made to wait right here instead. */
    @SuppressWarnings("ReferenceEquality")
    boolean preempt() {
        onStep.run();
        if (random.nextInt(preemptionInterval) != 0) {
            return false;
        }
        if (Thread.currentThread() == worker) {
            return true;
        }
        holders.awaitTurn();
        return false;
    }

    private int pick(int candidates) {
        if (random.nextInt(100) < favourPercent) {
            return favoursNewest ? candidates - 1 : 0;
        }
        return random.nextInt(candidates);
    }
}
