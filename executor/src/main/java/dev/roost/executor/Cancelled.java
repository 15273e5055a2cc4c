package dev.roost.executor;

import java.io.Serial;

/**
 * Unwinds work that is being dropped. It is an {@link Error} so that {@code catch (Exception e)} lets it pass.
 * Cancellation is a lasting state: if this is swallowed, the next operation throws it again.
 *
 * <p>Failures during the unwinding may be suppressed on it. Code that absorbs it must report those: see {@link
 * Failures#real}.
 */
public final class Cancelled extends Error {
    @Serial
    private static final long serialVersionUID = 1;

    Cancelled() {
        super(null, null, true, false);
    }
}
