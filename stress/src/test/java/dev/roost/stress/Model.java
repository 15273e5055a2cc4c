package dev.roost.stress;

import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReference;
import org.jetbrains.lincheck.Lincheck;

/** Runs a scenario under Lincheck's model checker, which tries a different interleaving of its threads each time. */
public final class Model {
    @SuppressWarnings({"NonFinalStaticField", "UnusedVariable"})
    private static volatile Object shared;

    private Model() {}

    /** Fails, with the interleaving, if any run of {@code scenario} throws or hangs. */
    public static void check(Runnable scenario) {
        scenario.run(); // the checker takes what only a first run does, such as starting the logger, for a hang
        Lincheck.runConcurrentTest(Integer.getInteger("stress.runs", 5000), scenario);
    }

    /** Runs each actor on a thread of its own, and waits for them. */
    public static void race(Runnable... actors) {
        var failure = new AtomicReference<Throwable>();
        for (Runnable actor : actors) {
            share(actor);
        }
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

    /**
     * The checker never switches threads at an object that it takes for one thread's own, and it cannot see what a lambda
     * or a record holds. Passing those through a static field tells it.
     */
    private static void share(Object object) {
        if (object == null || !(object.getClass().isHidden() || object instanceof Record)) {
            shared = object;
            return;
        }
        try {
            for (Field field : object.getClass().getDeclaredFields()) {
                field.setAccessible(true);
                share(field.get(object));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** An assertion with few steps, since the checker traces each one. */
    public static void require(boolean holds, String rule) {
        if (!holds) {
            throw new AssertionError(rule);
        }
    }
}
