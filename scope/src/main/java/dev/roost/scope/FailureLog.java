package dev.roost.scope;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A scope's real failures, in the order they came, each once. Safe from any thread. */
@SuppressWarnings("ReferenceEquality")
final class FailureLog {
    private final Throwable first;
    private final List<Throwable> others = new ArrayList<>();
    private final Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean taken;

    FailureLog(Throwable first) {
        this.first = first;
        seen.add(first);
    }

    Throwable first() {
        return first;
    }

    synchronized void add(Throwable failure) {
        if (seen.add(failure)) {
            others.add(failure);
        }
    }

    /** Returns the first failure with the others suppressed on it, or null if that was done before. */
    synchronized @Nullable Throwable take() {
        if (taken) {
            return null;
        }
        taken = true;
        for (Throwable suppressed : first.getSuppressed()) {
            seen.remove(suppressed);
        }
        for (Throwable other : others) {
            if (seen.contains(other)) {
                first.addSuppressed(other);
            }
        }
        return first;
    }
}
