package dev.roost.executor;

import dev.roost.executor.spi.Clock;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.executor.spi.TaskOrder;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A runtime: workers, timers and reactors. Work and sockets belong to the {@linkplain #current() current} one. A
 * runtime starts threads and loads native code only when it needs them, and never keeps the JVM alive.
 */
public interface Roost extends AutoCloseable {
    /** Returns a builder for a new runtime. */
    static Builder builder() {
        return Engines.INSTANCE.builder();
    }

    /** Returns the running task's runtime, or else the one {@linkplain #enter entered} on this thread, or the default. */
    static Roost current() {
        return Engines.INSTANCE.current();
    }

    /**
     * Runs {@code future} as a task of this runtime, and blocks until it ends. An interrupt drops it, as in {@link
     * Future#await()}.
     *
     * @throws CancellationException if the runtime was closed meanwhile
     * @throws Exception the future's own failure
     */
    <T extends @Nullable Object> T run(Future<T> future) throws Exception;

    /** Makes this the calling thread's current runtime until the same thread closes the result. */
    Resource enter();

    /** Returns the time by this runtime's clock, in nanoseconds since an arbitrary origin. */
    long nanoTime();

    /** Returns the name of the kind of reactor in use, choosing it if no socket has yet. */
    String reactorName();

    /**
     * Returns the reactor to give a new socket to. Successive calls take the workers' reactors in turn.
     *
     * @throws IOException if the reactors are not open yet and cannot be opened. The next call tries again.
     */
    Reactor reactor() throws IOException;

    /** Reads this runtime's counters. That is cheap, however many tasks there are, and starts nothing. */
    Metrics metrics();

    /**
     * Registers this runtime's {@link RoostMXBean} with the platform MBean server, unless it is there already, and returns
     * its object name. From a second after its first worker starts, a runtime does this by itself as soon as the JVM has an
     * MBean server, or else after a minute, unless the system property {@code roost.jmx} is {@code false}. Closing
     * unregisters it.
     *
     * @throws IllegalStateException if the runtime is closed
     */
    String registerMBean();

    /**
     * Cancels this runtime's work, waits for all of it to end, then closes its sockets and stops its threads. An
     * interrupt does not cut the wait short. Later calls do nothing.
     *
     * @throws IllegalStateException if called by the runtime's own work, or on the default runtime
     */
    @Override
    void close();

    /** The settings of a new runtime. */
    interface Builder {
        /** Sets the number of worker threads. The default is the number of processors. */
        Builder workers(int count);

        /**
         * Chooses the reactor by name: {@code "epoll"}, {@code "kqueue"}, {@code "nio"} or a third party's. The default
         * is the system property {@code roost.reactor}, or else the best that works here. If a reactor was named and
         * cannot work, {@link #build()} fails with the cause.
         */
        Builder reactor(String name);

        /** Uses reactors from {@code provider}, which need not be registered as a service. */
        Builder reactor(ReactorProvider provider);

        /** Replaces the system clock. */
        Builder clock(Clock clock);

        /** Replaces the scheduler's choice of the next task. */
        Builder order(TaskOrder order);

        /** Returns the new runtime. */
        Roost build();
    }
}
