package dev.roost.testkit;

import dev.roost.executor.Failures;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.scope.TaskTree;
import dev.roost.testkit.TestThread.Outcome;
import dev.roost.testkit.TestThread.Step;
import dev.roost.testkit.net.Fabric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One test's runtime and the thread that has entered it. It turns hangs and leaks into failures. */
final class TestBed {
    private static final Duration UNWINDING_LIMIT = Duration.ofSeconds(2);

    private final Roost roost;
    private final Sockets sockets;
    private final @Nullable VirtualClock clock;
    private final List<Object> parts = new ArrayList<>();
    private final TestThread thread = new TestThread();

    // Used by one thread at a time, in the order of the test's steps.
    private boolean failed;
    private boolean abandoned; // the test's thread hangs for good

    private TestBed(Sockets sockets, @Nullable VirtualClock clock) {
        Roost.Builder builder = Roost.builder().reactor(sockets).workers(2);
        if (clock != null) {
            builder.workers(1).clock(clock).order(clock.order());
            parts.add(new VirtualTime(clock));
        }
        this.sockets = sockets;
        this.clock = clock;
        this.roost = builder.build();
        parts.add(roost);
        run(this::enter, TestThread.DEFAULT_LIMIT);
    }

    static TestBed onRealTime(ReactorProvider provider) {
        return new TestBed(new RealNetwork(() -> provider), null);
    }

    static TestBed onVirtualTime() {
        Sockets sockets = new RealNetwork(RealNetwork::usual);
        return new TestBed(sockets, new VirtualClock(new AtomicLong(), sockets, null));
    }

    /** The seed decides everything, through one generator for each purpose, so that none disturbs the others. */
    static TestBed simulated(long seed) {
        var random = new SplittableRandom(seed);
        var schedule = new Schedule(random.split());
        var time = new AtomicLong();
        var fabric = new Fabric(time::get, random.split());
        var sockets = new SimulatedNetwork(fabric);
        var clock = new VirtualClock(time, sockets, schedule);
        var bed = new TestBed(sockets, clock);
        bed.parts.addAll(List.of(new Network(fabric), random.split(), schedule, clock));
        return bed;
    }

    /** Returns what a test gets for a parameter of {@code type}. */
    <T> Optional<T> part(Class<T> type) {
        return parts.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    /** Runs {@code step} in the runtime, and throws what it throws. */
    void run(Step step, Duration limit) {
        AwaitilityBridge.install();
        TestThread runner = abandoned ? new TestThread() : thread;
        Throwable failure = switch (runner.run(step, limit, this::isStuck)) {
            case Outcome.Ended ended -> ended.failure();
            case Outcome.Hung hung -> giveUp(runner, hung.verdict());
        };
        if (abandoned) {
            runner.retire();
        }
        if (failure != null) {
            failed = true;
            throw Failures.rethrow(failure);
        }
    }

    /** Runs a whole test that has only one step, and returns how it failed, if it did. */
    Optional<Throwable> runAndFinish(Step step) {
        Throwable failure = null;
        for (Runnable phase : List.<Runnable>of(() -> run(step, TestThread.DEFAULT_LIMIT), this::finish)) {
            try {
                phase.run();
            } catch (Throwable thrown) {
                failure = failure == null ? thrown : Failures.combine(failure, thrown);
            }
        }
        return Optional.ofNullable(failure);
    }

    /** Closes the runtime. If the test has passed so far, this fails it for any task or socket that it left behind. */
    void finish() {
        String leak = failed ? null : describeLeak();
        if (clock != null) {
            clock.holders.stopTurns(); // closing waits for the worker's thread to end
        }
        try {
            if (abandoned) {
                // This cancels the other tasks, and closes the sockets should the hang ever end.
                Thread.ofPlatform().name("roost-test-closer").daemon().start(roost::close);
            } else {
                run(roost::close, failed ? UNWINDING_LIMIT : TestThread.DEFAULT_LIMIT);
            }
        } finally {
            thread.retire();
            if (clock != null) {
                clock.stop();
            }
        }
        if (leak != null) {
            throw new AssertionError(leak);
        }
    }

    /** Returns the task tree, as text. */
    String tasks() {
        return TaskTree.of(roost).toString();
    }

    /** The thread never leaves: it ends with the test. */
    private void enter() {
        if (clock != null) {
            clock.holders.drive();
        }
        var _ = roost.enter();
        AwaitilityBridge.connect(roost, clock);
    }

    private boolean isStuck() {
        return !abandoned && clock != null && clock.isStuck();
    }

    private AssertionError giveUp(TestThread runner, String verdict) {
        AssertionError error = new AssertionError(verdict + "\n" + tasks());
        error.setStackTrace(runner.stack());
        if (clock != null) {
            clock.holders.stopTurns();
        }
        abandoned |= !runner.interrupt(UNWINDING_LIMIT);
        return error;
    }

    private @Nullable String describeLeak() {
        TaskTree tree = TaskTree.of(roost);
        if (tree.taskCount() > 0) {
            return "The test left tasks running. Close each scope that it opens.\n" + tree;
        }
        return sockets.describeOpen()
                .map(open -> "The test left sockets open: " + open + ". Close each, with try-with-resources.")
                .orElse(null);
    }
}
