package dev.roost.sync;

import org.jspecify.annotations.Nullable;

/**
 * The right to complete one select that offers to send on a rendezvous channel. That send is the only operation that
 * somebody else completes, so only such a select has a claim. A null claim stands for an operation that needs none.
 */
final class Claim {
    /** Two selects that meet must be claimed in one step. Taken under a channel's guard, never the other way round. */
    private static final Guard GUARD = new Guard();

    private volatile boolean spent; // written under GUARD

    static boolean isSpent(@Nullable Claim claim) {
        return claim != null && claim.spent;
    }

    /** Spends both claims, or neither if one is spent already. */
    static boolean spend(@Nullable Claim one, @Nullable Claim other) {
        if (one == null && other == null) {
            return true;
        }
        GUARD.lock();
        boolean free = !isSpent(one) && !isSpent(other);
        if (free && one != null) {
            one.spent = true;
        }
        if (free && other != null) {
            other.spent = true;
        }
        GUARD.unlock();
        return free;
    }
}
