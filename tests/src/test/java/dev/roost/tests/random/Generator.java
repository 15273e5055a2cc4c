package dev.roost.tests.random;

import dev.roost.tests.random.Step.Ending;
import dev.roost.tests.random.Step.Opening;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/**
 * Makes programs that must end. A step that could wait for ever is placed only where something is sure to cancel it, so
 * a program hangs exactly when a cancellation or a wake is lost.
 */
final class Generator {
    static final int CHANNELS = 3;

    private static final int DEPTH = 6;
    private static final int SIZE = 40;
    private static final List<Ending> ENDINGS = List.of(Ending.values());
    private static final int WIDE = 20; // more arms than a race polls all at once

    private final RandomGenerator random;
    private int room = SIZE;

    /**
     * Where a step is.
     *
     * @param doomed whether it will be cancelled if it does not end
     * @param forks the place of the nearest scope's children, or null outside any scope
     */
    private record Place(int depth, boolean doomed, Place forks) {
        Place inner() {
            return inner(doomed);
        }

        Place inner(boolean isDoomed) {
            return new Place(depth + 1, isDoomed, forks);
        }
    }

    private Generator(long seed) {
        random = new SplittableRandom(seed);
    }

    static Step program(long seed) {
        return new Generator(seed).nest(new Place(0, false, null));
    }

    private Step step(Place at) {
        if (--room <= 0 || at.depth() >= DEPTH || random.nextInt(DEPTH + 1) < at.depth()) {
            return leaf(at);
        }
        return switch (random.nextInt(13)) {
            case 0, 1 -> new Step.Sequence(several(_ -> step(at.inner())));
            case 2 -> new Step.Recover(step(at.inner()));
            case 3 -> new Step.Finally(step(at.inner()), millis());
            case 4 -> new Step.Using(step(at.inner()), step(at.inner(false)));
            case 5 -> new Step.Timeout(millis(), step(at.inner(true)));
            case 6 -> new Step.Shield(step(at.inner(false)));
            case 7 -> new Step.Race(several(arm -> step(at.inner(at.doomed() || arm > 0))));
            case 8 -> new Step.All(several(_ -> step(at.inner())));
            case 9 -> bounded(at, new Step.WithPermit(random.nextBoolean(), step(at.inner(true))));
            case 10 ->
                at.forks() == null
                        ? nest(at)
                        : new Step.Fork(step(at.inner(at.forks().doomed())));
            default -> nest(at);
        };
    }

    private Step nest(Place at) {
        Opening opening = random.nextInt(40) == 0
                ? Opening.IN_BLOCKING_WORK
                : random.nextInt(3) == 0 ? Opening.SUPERVISED : Opening.FAIL_FAST;
        Ending ending = ENDINGS.get(random.nextInt(ENDINGS.size()));
        Place forks = at.inner(at.doomed() || ending == Ending.CLOSE || ending == Ending.CANCEL_AND_JOIN);
        var child = new Place(forks.depth(), forks.doomed(), forks);
        var body = new Place(forks.depth(), at.doomed(), forks);
        return new Step.Nest(opening, several(_ -> step(child)), step(body), ending);
    }

    private Step leaf(Place at) {
        return switch (random.nextInt(14)) {
            case 0, 1 -> new Step.Yield();
            case 2, 3 -> new Step.Sleep(millis());
            case 4 -> new Step.Fail();
            case 5 -> bounded(at, new Step.Hang());
            case 6, 7, 8 -> bounded(at, new Step.Send(channel()));
            case 9, 10 -> bounded(at, new Step.Receive(channel()));
            case 11 -> new Step.Recover(new Step.RaceToReceive(channel(), channel(), millis()));
            case 12 -> new Step.Exchange(channel(), millis());
            default -> at.forks() != null && random.nextInt(3) == 0 ? new Step.CancelScope() : new Step.Yield();
        };
    }

    private Step bounded(Place at, Step waiting) {
        if (at.doomed()) {
            return waiting;
        }
        Step timed = new Step.Timeout(millis(), waiting);
        return random.nextInt(4) == 0 ? timed : new Step.Recover(timed);
    }

    private List<Step> several(IntFunction<Step> maker) {
        List<Step> steps = new ArrayList<>();
        for (int count = random.nextInt(60) == 0 ? WIDE : 1 + random.nextInt(4); steps.size() < count; ) {
            steps.add(maker.apply(steps.size()));
        }
        return steps;
    }

    /** Few values, so that timers often fall due together. */
    private int millis() {
        return random.nextInt(4);
    }

    private int channel() {
        return random.nextInt(CHANNELS);
    }
}
