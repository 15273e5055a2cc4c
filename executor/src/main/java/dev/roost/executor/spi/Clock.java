package dev.roost.executor.spi;

/**
 * A runtime's source of time. A virtual clock may jump ahead when nothing can happen otherwise, which is when the
 * workers are idle and no thread {@linkplain #hold holds} it.
 */
public interface Clock {
    /** The clock of {@link System#nanoTime}. */
    Clock SYSTEM = new Clock() {
        @Override
        public long nanoTime() {
            return System.nanoTime();
        }
    };

    /** A worker that has run out of tasks. */
    interface Sleeper {
        /** Tells whether it still has nothing to do. */
        boolean isAsleep();

        /** Ends its sleep, so that it looks at the time again. Safe from any thread. */
        void wake();
    }

    /** Returns the time in nanoseconds since some fixed origin. It never decreases. */
    long nanoTime();

    /**
     * Tells the clock that a worker has nothing to run, and asks how long it should sleep.
     *
     * @param untilTimer nanoseconds of this clock until the worker must next look at its timers, or {@link
     *     Long#MAX_VALUE} if it has none
     * @param worker the worker, which may have been woken already: jump only if it is still asleep once nothing holds
     *     the clock
     * @return real nanoseconds to sleep: zero for none, {@link Long#MAX_VALUE} for no limit
     */
    default long idle(long untilTimer, Sleeper worker) {
        return untilTimer;
    }

    /** Introduces a worker, which is asleep until it first has something to do. */
    default void attach(Sleeper worker) {}

    /**
     * Notes that {@code thread}, which is not a worker, is busy on the runtime's behalf: it has entered the runtime, runs
     * blocking work, or was woken from an await. This is called before whoever caused it goes on. Holds add up.
     */
    default void hold(Thread thread) {}

    /** Undoes one {@link #hold}: the thread has finished, or is blocked in an await. */
    default void release(Thread thread) {}

    /**
     * Called by a thread that holds the clock when it starts, and after each wake. A clock that lets only one thread run
     * at a time blocks here. It must keep the interrupt flag.
     */
    default void awaitTurn() {}
}
