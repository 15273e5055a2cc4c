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
    private boolean openerTold;
    private boolean othersTold;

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

    /** Returns what closing throws in the task or thread that opened the scope, or null if it has been told. */
    synchronized @Nullable Throwable takeForOpener() {
        boolean told = openerTold;
        openerTold = true;
        return told ? null : combined();
    }

    /** Likewise for a close from elsewhere, which must not take the failure away from a body that it cancelled. */
    synchronized @Nullable Throwable takeForOthers() {
        boolean told = othersTold;
        othersTold = true;
        return told ? null : combined();
    }

    private Throwable combined() {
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
