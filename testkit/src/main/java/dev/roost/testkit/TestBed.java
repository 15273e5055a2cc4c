package dev.roost.testkit;

import dev.roost.executor.Failures;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.scope.TaskTree;
import dev.roost.testkit.TestThread.Outcome;
import dev.roost.testkit.TestThread.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
            builder.workers(1).clock(clock).order(clock);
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
        return new TestBed(sockets, new VirtualClock(sockets, null));
    }

    /** Returns what a test gets for a parameter of {@code type}. */
    <T> Optional<T> part(Class<T> type) {
        return parts.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    /** Runs {@code step} in the runtime, and throws what it throws. */
    void run(Step step, Duration limit) {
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

    /** Closes the runtime. If the test has passed so far, this fails it for any task or socket that it left behind. */
    void finish() {
        String leak = failed ? null : describeLeak();
        if (clock != null) {
            clock.holders.stopTurns(); // closing waits for the worker's thread to end
        }
        try {
            if (!abandoned) {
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
        AssertionError error = new AssertionError(verdict + "\n" + TaskTree.of(roost));
        error.setStackTrace(runner.stack());
        if (clock != null) {
            clock.holders.stopTurns();
        }
        abandoned |= !runner.interrupt(UNWINDING_LIMIT);
        return error;
    }

    private @Nullable String describeLeak() {
        if (TaskTree.hasLiveTasks(roost)) {
            return "The test left tasks running. Close each scope that it opens.\n" + TaskTree.of(roost);
        }
        int open = sockets.count();
        return open == 0 ? null : "The test left " + open + " socket(s) open. Close each, with try-with-resources.";
    }
}
