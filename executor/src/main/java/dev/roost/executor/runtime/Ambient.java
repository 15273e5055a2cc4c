package dev.roost.executor.runtime;

import dev.roost.executor.scheduler.Scheduler;
import dev.roost.executor.spi.Propagator;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.SLF4JServiceProvider;

/** All the {@link Propagator}s as one. With none, each method compiles to nothing. */
final class Ambient {
    private static final Propagator<Object>[] PROPAGATORS = load();

    private Ambient() {}

    /** Returns a snapshot of the calling thread's state, or null if it has none. */
    static @Nullable Object capture() {
        @Nullable Object[] states = null;
        for (int i = 0; i < PROPAGATORS.length; i++) {
            Object state = PROPAGATORS[i].capture();
            if (state != null) {
                states = states != null ? states : new Object[PROPAGATORS.length];
                states[i] = state;
            }
        }
        return states;
    }

    /** Gives a thread that has no state that of {@code snapshot}. Never throws: the task must be polled regardless. */
    static void install(@Nullable Object snapshot) {
        if (snapshot instanceof Object[] states) {
            for (int i = 0; i < PROPAGATORS.length; i++) {
                try {
                    if (states[i] != null) {
                        PROPAGATORS[i].install(states[i]);
                    }
                } catch (Throwable failure) {
                    report(failure);
                }
            }
        }
    }

    /** Takes the calling thread's state off it, and returns the snapshot. Never throws. */
    static @Nullable Object take() {
        Object snapshot = null;
        try {
            snapshot = capture();
            if (snapshot == null) {
                return null;
            }
        } catch (Throwable failure) {
            report(failure);
        }
        for (Propagator<?> propagator : PROPAGATORS) {
            try {
                propagator.clear();
            } catch (Throwable failure) {
                report(failure);
            }
        }
        return snapshot;
    }

    private static void report(Throwable failure) {
        Scheduler.report("A Propagator failed, so a task has lost its thread-bound state", failure);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static Propagator<Object>[] load() {
        List<Propagator> found = new ArrayList<>();
        ClassLoader loader = Ambient.class.getClassLoader();
        // With no provider there is no MDC, and asking SLF4J would print its warning in a program that never logs.
        if (System.getProperty(LoggerFactory.PROVIDER_PROPERTY_KEY) != null
                || ServiceLoader.load(SLF4JServiceProvider.class, loader)
                        .iterator()
                        .hasNext()) {
            found.add(new MdcPropagator());
        }
        for (Propagator propagator : ServiceLoader.load(Propagator.class, loader)) {
            found.add(propagator);
        }
        return found.toArray(new Propagator[0]);
    }
}
