package dev.roost.testkit;

import java.util.random.RandomGenerator;

/** One simulated run, for code that drives simulations itself. {@link Simulation} describes what is simulated. */
public final class Simulator {
    private final TestBed bed;

    private Simulator(TestBed bed) {
        this.bed = bed;
    }

    /** A test to simulate. It runs on an ordinary thread of its own, with a fresh runtime current. */
    @FunctionalInterface
    public interface Scenario {
        /** Runs the test once. It should make all the state that it uses. */
        void run(Simulator simulator) throws Exception;
    }

    /**
     * Runs {@code scenario} with the seeds from 1 to {@code runs}, or those that the system properties {@code roost.seed}
     * and {@code roost.runs} ask for.
     *
     * @throws AssertionError for the first run that fails, leaks or hangs, with its seed
     */
    public static void explore(int runs, Scenario scenario) {
        Seeds.upTo(runs).forEach(seed -> replay(seed, scenario));
    }

    /**
     * Runs {@code scenario} once, with {@code seed}.
     *
     * @throws AssertionError if it fails, leaks or hangs
     */
    public static void replay(long seed, Scenario scenario) {
        TestBed bed = TestBed.simulated(seed);
        bed.runAndFinish(() -> scenario.run(new Simulator(bed))).ifPresent(failure -> {
            throw Seeds.failure(seed, failure);
        });
    }

    /** Returns this run's time. */
    public VirtualTime time() {
        return bed.part(VirtualTime.class).orElseThrow();
    }

    /** Returns this run's network. */
    public Network network() {
        return bed.part(Network.class).orElseThrow();
    }

    /** Returns random numbers that follow from the seed. */
    public RandomGenerator random() {
        return bed.part(RandomGenerator.class).orElseThrow();
    }
}
