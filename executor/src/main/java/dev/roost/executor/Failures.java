package dev.roost.executor;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rules for joining and passing on failures, for those who write combinators. */
public final class Failures {
    private Failures() {}

    /**
     * Returns the real failure in what a future threw. For a {@link Cancelled} that is what was suppressed on it,
     * {@linkplain #combine combined}, or null if nothing was.
     */
    public static @Nullable Throwable real(Throwable thrown) {
        if (!(thrown instanceof Cancelled)) {
            return thrown;
        }
        Throwable first = null;
        for (Throwable suppressed : thrown.getSuppressed()) {
            Throwable real = real(suppressed);
            if (real != null) {
                first = combine(first, real);
            }
        }
        return first;
    }

    /**
     * Returns what to throw when {@code next} follows {@code first}: the earlier real failure, with the other
     * suppressed on it once. A {@link Cancelled} never replaces a real failure, and is never suppressed on one.
     */
    @SuppressWarnings("ReferenceEquality")
    public static Throwable combine(@Nullable Throwable first, Throwable next) {
        Throwable earlier = first == null ? null : real(first);
        Throwable later = real(next);
        if (earlier == null) {
            return later == null ? next : later;
        }
        if (later == null || later == earlier || suppresses(earlier, later)) {
            return earlier;
        }
        if (suppresses(later, earlier)) {
            return later; // they were ranked already, by someone who saw which came first
        }
        earlier.addSuppressed(later);
        return earlier;
    }

    /** Throws {@code failure} as it is, checked or not. Write {@code throw rethrow(failure)}. */
    public static RuntimeException rethrow(Throwable failure) {
        return Failures.<RuntimeException>raise(failure);
    }

    private static boolean suppresses(Throwable outer, Throwable inner) {
        return Arrays.asList(outer.getSuppressed()).contains(inner);
    }

    @SuppressWarnings("unchecked")
    private static <X extends Throwable> RuntimeException raise(Throwable failure) throws X {
        throw (X) failure;
    }
}
