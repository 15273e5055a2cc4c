package dev.roost.executor;

import org.jspecify.annotations.Nullable;

/** What a task dump shows for one future, which fills it in {@link Future#describe}. */
public interface Description {
    /**
     * Adds a line, such as {@code "timeout PT2S"}. Tasks whose lines are all the same are folded into one entry, so leave
     * out whatever only tells them apart.
     */
    Description line(String text);

    /** Goes on with {@code inner}, unless it is null. Call this once for each future that is being driven. */
    Description awaits(@Nullable Future<?> inner);
}
