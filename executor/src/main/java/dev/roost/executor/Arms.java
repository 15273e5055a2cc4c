package dev.roost.executor;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A future that runs several others side by side, each in its own region. Once the outcome is decided it drops the arms
 * that are left, all at once, and waits for them.
 *
 * @param <T> the type of the arms' values
 * @param <R> the type of the outcome
 */
abstract class Arms<T extends @Nullable Object, R extends @Nullable Object> implements Future<R>, Disposal {
    /** Up to this many, polling every arm at each wake costs less than keeping track of which was woken. */
    private static final int FEW = 16;

    private final List<Future<? extends T>> arms;
    private final @Nullable Region[] regions; // null where the arm has ended
    private final @Nullable Poll<? extends T>[] kept; // values that may become part of the outcome
    private final @Nullable Turns turns; // null if the arms are few
    private @Nullable Context owner;
    private boolean dropped;
    private int running;
    private boolean decided;
    private boolean failed;
    private @Nullable Throwable failure; // the first real one, or else a cancellation
    private @Nullable List<Throwable> failures; // that and all after it, once there are any

    @SuppressWarnings({"unchecked", "rawtypes"})
    Arms(List<? extends Future<? extends T>> arms) {
        this.arms = List.copyOf(arms);
        this.running = this.arms.size();
        this.regions = new Region[running];
        this.kept = new Poll[running];
        this.turns = running > FEW ? new Turns(running) : null;
    }

    /** Tells whether an arm's value decides the outcome. Any other end of an arm always does. */
    abstract boolean firstValueWins();

    /** Builds the outcome from the values that were kept, in the arms' order. */
    abstract R outcome(List<T> values);

    @Override
    @SuppressWarnings("ReferenceEquality")
    public final Poll<R> poll(Context cx) {
        if (owner == null) {
            owner = cx;
            Arrays.setAll(regions, index -> regionFor(index, cx));
        } else if (owner != cx || running == 0) {
            throw Misuse.secondAwait();
        }
        if (turns != null) {
            pollWoken(turns, cx);
        } else {
            boolean wasDecided = decided;
            pollArms();
            if (decided && !wasDecided) {
                pollArms();
            }
        }
        return running > 0 ? cx.cleaningUp() : Poll.ready(finish());
    }

    private Region regionFor(int index, Context cx) {
        Turns woken = turns;
        return woken == null ? cx.child() : cx.child(() -> woken.add(index));
    }

    private void pollWoken(Turns woken, Context cx) {
        if (!dropped && cx.isCancelled()) {
            dropped = true;
            woken.addAll();
        }
        for (int left = woken.size(); left > 0 && cx.checkpoint(); left--) {
            int index = woken.next();
            Region region = regions[index];
            if (region != null) {
                pollArm(index, region);
            }
        }
    }

    private void pollArms() {
        boolean wasDecided = decided;
        for (int i = 0; i < regions.length && decided == wasDecided; i++) {
            Region region = regions[i];
            if (region != null) {
                pollArm(i, region);
            }
        }
    }

    private void pollArm(int index, Region region) {
        Poll<? extends T> poll;
        try {
            poll = region.poll(arms.get(index));
        } catch (Throwable thrown) {
            ended(index);
            note(thrown);
            failed |= !decided;
            decide();
            return;
        }
        if (poll instanceof Poll.Ready<? extends T> ready) {
            ended(index);
            if (firstValueWins() && failed && failure instanceof Cancelled) {
                failed = false; // cancelled from outside, but this arm took effect: completion wins
                kept[index] = ready;
            } else if (decided) {
                discardArm(index, ready.value());
            } else {
                kept[index] = ready;
                if (firstValueWins()) {
                    decide();
                }
            }
        }
    }

    private void note(Throwable thrown) {
        if (failure == null || failure instanceof Cancelled) {
            failure = Failures.combine(failure, thrown);
            return;
        }
        if (failures == null) {
            failures = new ArrayList<>(List.of(failure));
        }
        failures.add(thrown);
    }

    private @Nullable Throwable takeFailure() {
        Throwable combined = failures == null ? failure : Failures.combineAll(failures);
        failure = null;
        failures = null;
        return combined;
    }

    private void ended(int index) {
        regions[index] = null;
        running--;
    }

    private void decide() {
        if (!decided) {
            decided = true;
            for (Region region : regions) {
                if (region != null) {
                    region.cancel();
                }
            }
        }
    }

    private R finish() {
        if (failed) {
            discardKept();
            throw Failures.rethrow(requireNonNull(takeFailure()));
        }
        logFailure();
        List<T> values = new ArrayList<>();
        for (Poll<? extends T> poll : kept) {
            if (poll instanceof Poll.Ready<? extends T> ready) {
                values.add(ready.value());
            }
        }
        return outcome(values);
    }

    /** Synchronized because, if this ran as a task, any of its awaiters may call it. */
    @Override
    public final synchronized void discard(R outcome) {
        discardKept();
        Throwable thrown = takeFailure();
        if (thrown != null) {
            throw Failures.rethrow(thrown);
        }
    }

    @Override
    public final boolean needsDisposal() {
        for (int i = 0; i < kept.length; i++) {
            if (kept[i] instanceof Poll.Ready<? extends T> ready
                    && (Disposal.isResource(ready.value()) || Disposal.isNeededBy(arms.get(i)))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void describe(Description description) {
        description.line((firstValueWins() ? "race of " : "all of ") + regions.length);
        for (int i = 0; i < regions.length; i++) {
            description.awaits(regions[i] != null ? arms.get(i) : null);
        }
    }

    private void discardKept() {
        for (int i = 0; i < kept.length; i++) {
            if (kept[i] instanceof Poll.Ready<? extends T> ready) {
                discardArm(i, ready.value());
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void discardArm(int index, T value) {
        try {
            ((Future<T>) arms.get(index)).discard(value);
        } catch (Throwable thrown) {
            note(thrown);
        }
    }

    private void logFailure() {
        Throwable thrown = takeFailure();
        Throwable real = thrown == null ? null : Failures.real(thrown);
        if (real != null) {
            LoggerFactory.getLogger(Async.class).warn("An arm of a race failed after it had lost", real);
        }
    }
}
