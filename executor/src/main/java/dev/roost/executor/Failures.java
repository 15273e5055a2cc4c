package dev.roost.executor;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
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
        Throwable[] suppressed = thrown.getSuppressed();
        Throwable combined = suppressed.length == 0 ? null : combineAll(Arrays.asList(suppressed));
        return combined instanceof Cancelled ? null : combined;
    }

    /**
     * Returns what to throw when {@code next} follows {@code first}: the earlier real failure, with the other
     * suppressed on it once. A {@link Cancelled} never replaces a real failure, and is never suppressed on one.
     */
    public static Throwable combine(@Nullable Throwable first, Throwable next) {
        return combine(first, next, null);
    }

    /** Combines one or more failures in order. It takes linear time, though each look at what is suppressed copies that. */
    @SuppressWarnings("ReferenceEquality")
    static Throwable combineAll(List<? extends Throwable> failures) {
        Set<Throwable> suppressed = Collections.newSetFromMap(new IdentityHashMap<>()); // on the result
        Throwable result = null;
        for (Throwable next : failures) {
            Throwable before = result;
            result = combine(before, next, suppressed);
            if (result != before) {
                suppressed.clear();
                Collections.addAll(suppressed, result.getSuppressed());
            }
        }
        return requireNonNull(result);
    }

    /** {@code known} is what is suppressed on {@code first}, if the caller keeps track of that. */
    @SuppressWarnings("ReferenceEquality")
    private static Throwable combine(@Nullable Throwable first, Throwable next, @Nullable Set<Throwable> known) {
        Throwable earlier = first == null ? null : real(first);
        Throwable later = real(next);
        if (earlier == null) {
            return later == null ? next : later;
        }
        if (later == null || later == earlier || (known == null ? suppresses(earlier, later) : !known.add(later))) {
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
