package dev.roost.executor.scheduler;

import org.jspecify.annotations.Nullable;

/** Something to do at a deadline: an entry of a {@link TimerWheel}, whose lock guards the fields. It is set once. */
public abstract class Timer {
    static final int UNLISTED = -1;

    long tick;
    int slot = UNLISTED;
    Timer previous = this;
    Timer next = this;

    @Nullable
    TimerWheel wheel; // written once, by the timer's owner

    /** Creates a timer that is not set. */
    protected Timer() {}

    /** Called at the deadline, on a worker or the monitor, with no lock held. */
    protected abstract void fire();

    /** Unsets the timer. If it is due just now, it may fire all the same. */
    public final void cancel() {
        if (wheel != null) {
            wheel.remove(this);
        }
    }
}
