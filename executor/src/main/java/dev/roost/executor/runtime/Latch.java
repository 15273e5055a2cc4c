package dev.roost.executor.runtime;

import dev.roost.executor.Waker;
import dev.roost.executor.scheduler.Reserve;
import dev.roost.executor.scheduler.SpinLock;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Wakers that wait for one event. Made for the first of them, since mostly there is none or one. */
@SuppressWarnings("ReferenceEquality")
public final class Latch extends SpinLock {
    private @Nullable Waker first;
    private @Nullable Set<Waker> others;
    private boolean open;

    Latch(Waker first) {
        this.first = first;
    }

    /** Adds {@code waker} unless it is there already. Returns false if the event has happened. */
    boolean add(Waker waker) {
        lock();
        try {
            if (!open && waker != first) {
                others = others != null ? others : new LinkedHashSet<>();
                others.add(waker);
            }
            return !open;
        } finally {
            unlock();
        }
    }

    void remove(Waker waker) {
        lock();
        try {
            if (!open && waker == first) {
                first = null;
            } else if (!open && others != null) {
                others.remove(waker);
            }
        } finally {
            unlock();
        }
    }

    void open() {
        lock();
        open = true; // from here on nothing changes
        unlock();
        while (true) {
            try {
                wakeAll();
                return;
            } catch (OutOfMemoryError _) {
                Reserve.makeRoom();
            }
        }
    }

    private void wakeAll() {
        if (first != null) {
            first.wake();
        }
        if (others != null) {
            for (Waker waker : others) {
                waker.wake();
            }
        }
    }
}
