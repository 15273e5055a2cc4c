package dev.roost.testkit;

import dev.roost.executor.Roost;
import java.lang.reflect.Field;
import java.util.Optional;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionEvaluationListener;
import org.awaitility.core.EvaluatedCondition;
import org.awaitility.core.IgnoredException;
import org.awaitility.core.StartEvaluationEvent;
import org.awaitility.core.TimeoutEvent;
import org.jspecify.annotations.Nullable;

/**
 * Makes Awaitility, if it is there, evaluate conditions in the test's runtime, and move virtual time on while they are
 * false. Its defaults are global, so the ones set here look up the calling thread's test, and do nothing outside one.
 */
final class AwaitilityBridge {
    private static final boolean PRESENT = link();
    private static final ThreadLocal<@Nullable AwaitilityBridge> CURRENT = new ThreadLocal<>();

    /** A condition sees the state after each of this many timers. Then the steps double, to reach distant states. */
    private static final int SINGLE_STEPS = 16;

    private static final int MAX_DOUBLINGS = 16;

    private final Roost roost;
    private final @Nullable VirtualClock clock;

    // Owned by the test's thread, and by the polling thread while that waits for it.
    private int misses;
    private boolean lastEventWasAMiss;

    private AwaitilityBridge(Roost roost, @Nullable VirtualClock clock) {
        this.roost = roost;
        this.clock = clock;
    }

    /** Call on the test's thread. */
    static void connect(Roost roost, @Nullable VirtualClock clock) {
        CURRENT.set(new AwaitilityBridge(roost, clock));
    }

    /** Call before each part of a test, as an earlier one may have changed or reset Awaitility's defaults. */
    static void install() {
        if (PRESENT) {
            Hooks.install();
        }
    }

    /** Returns the calling thread's bridge, unless the thread has entered some other runtime since. */
    private static Optional<AwaitilityBridge> current() {
        return Optional.ofNullable(CURRENT.get()).filter(bridge -> bridge.roost.equals(Roost.current()));
    }

    private static Thread newPollingThread(Runnable polls) {
        AwaitilityBridge bridge = current().orElse(null);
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

    private void runUntilIdle() {
        misses = 0;
        lastEventWasAMiss = false;
        if (clock != null) {
            clock.lullAfter(0).awaitUnchecked();
        }
    }

    private void missed() {
        lastEventWasAMiss = true;
        moveOn();
    }

    /** A failed assertion is reported as a miss and then as an ignored exception, and must move the clock only once. */
    private void threw() {
        if (!lastEventWasAMiss) {
            moveOn();
        }
        lastEventWasAMiss = false;
    }

    private void moveOn() {
        if (clock != null) {
            int steps = 1 << Math.clamp(++misses - SINGLE_STEPS, 0, MAX_DOUBLINGS);
            for (long before = -1; steps > 0 && before != clock.nanoTime(); steps--) {
                before = clock.nanoTime();
                clock.lullAfterNextTimer().awaitUnchecked();
            }
        }
    }

    /** In a modular build Awaitility is often on the class path, which a named module reads only if it asks to. */
    private static boolean link() {
        try {
            Class<?> found = Class.forName("org.awaitility.Awaitility", false, AwaitilityBridge.class.getClassLoader());
            AwaitilityBridge.class.getModule().addReads(found.getModule());
            return true;
        } catch (ClassNotFoundException _) {
            return false;
        }
    }

    /** The only class that needs Awaitility to link. It passes every event on to the user's own listener. */
    private record Hooks(ConditionEvaluationListener<Object> users) implements ConditionEvaluationListener<Object> {
        @SuppressWarnings("unchecked")
        static synchronized void install() {
            if (setting("defaultExecutorLifecycle") == null) {
                Awaitility.pollThread(AwaitilityBridge::newPollingThread);
            }
            var users = (ConditionEvaluationListener<Object>) setting("defaultConditionEvaluationListener");
            if (!(users instanceof Hooks)) {
                Awaitility.setDefaultConditionEvaluationListener(new Hooks(users != null ? users : _ -> {}));
            }
        }

        /** These defaults have no getters. One that a later Awaitility hides counts as not set. */
        private static @Nullable Object setting(String name) {
            try {
                Field field = Awaitility.class.getDeclaredField(name);
                return field.trySetAccessible() ? field.get(null) : null;
            } catch (ReflectiveOperationException _) {
                return null;
            }
        }

        @Override
        public void beforeEvaluation(StartEvaluationEvent<Object> event) {
            users.beforeEvaluation(event);
            current().ifPresent(AwaitilityBridge::runUntilIdle);
        }

        @Override
        public void conditionEvaluated(EvaluatedCondition<Object> condition) {
            users.conditionEvaluated(condition);
            if (!condition.isSatisfied()) {
                current().ifPresent(AwaitilityBridge::missed);
            }
        }

        @Override
        public void exceptionIgnored(IgnoredException ignored) {
            users.exceptionIgnored(ignored);
            current().ifPresent(AwaitilityBridge::threw);
        }

        @Override
        public void onTimeout(TimeoutEvent event) {
            users.onTimeout(event);
        }
    }
}
