package dev.roost.executor.spi;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * Carries state that a library keeps in a thread-local, so that it follows a task between workers and into what the task
 * forks or runs as blocking work. SLF4J's MDC is built in. Register others for {@link ServiceLoader}. Both methods are
 * called around every poll, so they must be quick.
 *
 * @param <S> a snapshot of the state, which several tasks may share
 */
public interface Propagator<S> {
    /** Returns a snapshot of the calling thread's state, or null if it has none. */
    @Nullable
    S capture();

    /** Gives the calling thread, which has no state, that of {@code snapshot}. */
    void install(S snapshot);

    /** Leaves the calling thread with no state. */
    void clear();
}
