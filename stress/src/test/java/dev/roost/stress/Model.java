package dev.roost.stress;

import java.util.concurrent.atomic.AtomicReference;
import org.jetbrains.lincheck.Lincheck;

/** Runs a scenario under Lincheck's model checker, which tries a different interleaving of its threads each time. */
public final class Model {
    private Model() {}

    /** Fails, with the interleaving, if any run of {@code scenario} throws or hangs. */
    public static void check(Runnable scenario) {
        Lincheck.runConcurrentTest(Integer.getInteger("stress.runs", 5000), scenario);
    }

    /** Runs each actor on a thread of its own, and waits for them. */
    public static void race(Runnable... actors) {
        var failure = new AtomicReference<Throwable>();
        Thread[] threads = new Thread[actors.length];
        for (int i = 0; i < actors.length; i++) {
            Runnable actor = actors[i];
            threads[i] = new Thread(() -> {
                try {
                    actor.run();
                } catch (RuntimeException | AssertionError e) {
                    failure.set(e);
                }
            });
            threads[i].start();
        }
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        if (failure.get() != null) {
            throw new AssertionError(failure.get());
        }
    }

    /** An assertion with few steps, since the checker traces each one. */
    public static void require(boolean holds, String rule) {
        if (!holds) {
            throw new AssertionError(rule);
        }
    }
}
