package dev.roost.sync;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import org.jspecify.annotations.Nullable;

/** A flag that any number of tasks and threads can wait for. */
public final class Event {
    final Signal<@Nullable Void> signal = new Signal<>();

    /** Creates an event that is not set. */
    public Event() {}

    /** Sets the flag. Everyone who is waiting goes on, even if a {@link #reset()} follows at once. */
    public void set() {
        signal.set(Poll.done(), null);
    }

    /** Clears the flag, so that later waits last until the next {@link #set()}. */
    public void reset() {
        signal.reset();
    }

    /** Tells whether the flag is set just now. */
    public boolean isSet() {
        return signal.isSet();
    }

    /** Returns a future that ends once the flag is set. Dropping it affects nobody else. */
    @CheckReturnValue
    public Future<@Nullable Void> whenSet() {
        return signal.new Wait();
    }
}
