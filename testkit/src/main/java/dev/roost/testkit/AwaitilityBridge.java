package dev.roost.testkit;

import dev.roost.executor.Roost;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionEvaluationListener;
import org.awaitility.core.EvaluatedCondition;
import org.awaitility.core.StartEvaluationEvent;
import org.jspecify.annotations.Nullable;

/**
 * Makes Awaitility, if it is there, evaluate conditions in the test's runtime, and move virtual time on while they are
 * false. Its defaults are global, so the ones set here look up the calling thread's test, and do nothing outside one.
 */
final class AwaitilityBridge {
    private static final boolean PRESENT =
            AwaitilityBridge.class.getClassLoader().getResource("org/awaitility/Awaitility.class") != null;
    private static final ThreadLocal<@Nullable AwaitilityBridge> CURRENT = new ThreadLocal<>();

    /** A condition sees the state after each of this many timers. Then the steps double, to reach distant states. */
    private static final int SINGLE_STEPS = 16;

    private static final int MAX_DOUBLINGS = 16;

    private final Roost roost;
    private final @Nullable VirtualClock clock;
    private int misses; // owned by the test's thread, and by the polling thread while that waits for it

    private AwaitilityBridge(Roost roost, @Nullable VirtualClock clock) {
        this.roost = roost;
        this.clock = clock;
    }

    /** Call on the test's thread. */
    static void connect(Roost roost, @Nullable VirtualClock clock) {
        if (PRESENT) {
            CURRENT.set(new AwaitilityBridge(roost, clock));
            Hooks.install();
        }
    }

    /** Returns the calling thread's bridge, unless the thread has entered some other runtime since. */
    private static @Nullable AwaitilityBridge current() {
        AwaitilityBridge bridge = CURRENT.get();
        return bridge != null && bridge.roost.equals(Roost.current()) ? bridge : null;
    }

    private static Thread newPollingThread(Runnable polls) {
        AwaitilityBridge bridge = current();
        return new Thread(bridge == null ? polls : () -> bridge.standIn(polls), "awaitility-thread");
    }

    /** The polling thread never leaves the runtime: Awaitility lets the test go on before that could be done. */
    private void standIn(Runnable polls) {
        CURRENT.set(this);
        if (clock != null) {
            clock.holders.drive();
        }
        var _ = roost.enter();
        if (clock != null) {
            clock.release(Thread.currentThread()); // the hold that it shares with the test's thread is enough
        }
        polls.run();
    }

    /** The only class that needs Awaitility to link. */
    private static final class Hooks implements ConditionEvaluationListener<Object> {
        static void install() {
            Awaitility.pollThread(AwaitilityBridge::newPollingThread);
            Awaitility.setDefaultConditionEvaluationListener(new Hooks());
        }

        @Override
        public void beforeEvaluation(StartEvaluationEvent<Object> event) {
            AwaitilityBridge bridge = current();
            if (bridge != null && bridge.clock != null) {
                bridge.misses = 0;
                bridge.clock.lullAfter(0).awaitUnchecked();
            }
        }

        @Override
        public void conditionEvaluated(EvaluatedCondition<Object> condition) {
            AwaitilityBridge bridge = current();
            if (bridge != null && bridge.clock != null && !condition.isSatisfied()) {
                int steps = 1 << Math.clamp(++bridge.misses - SINGLE_STEPS, 0, MAX_DOUBLINGS);
                for (long before = -1; steps > 0 && before != bridge.clock.nanoTime(); steps--) {
                    before = bridge.clock.nanoTime();
                    bridge.clock.lullAfterNextTimer().awaitUnchecked();
                }
            }
        }
    }
}
