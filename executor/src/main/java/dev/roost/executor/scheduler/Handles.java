package dev.roost.executor.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Finds variable handles without a static block in each class that needs one. */
public final class Handles {
    private Handles() {}

    /** Returns the handle of a field of {@code lookup}'s own class. */
    public static VarHandle find(MethodHandles.Lookup lookup, String field, Class<?> type) {
        try {
            return lookup.findVarHandle(lookup.lookupClass(), field, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(field, e);
        }
    }
}
