package dev.roost.executor.runtime;

import dev.roost.executor.Waker;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The tops of a runtime's trees, and the way to bring them all down. */
final class Anchors {
    // OPEN -> CLOSING -> CLOSED, by the thread that closes. An anchor adds itself before it reads the phase, and that
    // thread sets each phase before it reads the set, so one of them sees the other.
    private static final int OPEN = 0;
    private static final int CLOSING = 1;
    private static final int CLOSED = 2;

    private final Set<Anchor> listed = ConcurrentHashMap.newKeySet();
    private volatile int phase;
    private volatile @Nullable Waker closer;

    boolean add(Anchor anchor) {
        listed.add(anchor);
        if (phase != CLOSED) {
            return true;
        }
        remove(anchor);
        changed();
        return false;
    }

    void remove(Anchor anchor) {
        listed.remove(anchor);
    }

    List<Anchor> list() {
        return List.copyOf(listed);
    }

    /** Says that an anchor may be ready to be closed, or gone. */
    void changed() {
        Waker waker = closer;
        if (waker != null) {
            waker.wake();
        }
    }

    boolean isClosing() {
        return phase != OPEN;
    }

    /** Cancels all work. Returns true once it has ended; until then it sees to it that {@code waker} is woken. */
    boolean pollClose(Waker waker) {
        if (phase == OPEN) {
            closer = waker;
            phase = CLOSING;
            listed.forEach(Anchor::cancel);
        }
        for (Anchor anchor : listed) {
            if (!anchor.isBusy()) {
                anchor.groups().forEach(group -> group.pollClose(waker));
            }
        }
        if (!listed.isEmpty()) {
            return false;
        }
        phase = CLOSED;
        return listed.isEmpty();
    }
}
