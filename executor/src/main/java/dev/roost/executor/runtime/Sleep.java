package dev.roost.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Async;
import dev.roost.executor.Context;
import dev.roost.executor.Description;
import dev.roost.executor.Operation;
import dev.roost.executor.Poll;
import dev.roost.executor.Waker;
import dev.roost.executor.scheduler.Scheduler;
import dev.roost.executor.scheduler.Timer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** {@link Async#sleep}. */
final class Sleep extends Operation<@Nullable Void> {
    private final Duration duration;
    private @Nullable Alarm alarm;

    Sleep(Duration duration) {
        this.duration = duration;
    }

    @Override
    protected Poll<@Nullable Void> attempt(Context cx) {
        if (alarm != null) {
            return alarm.rung ? Poll.done() : Poll.pending();
        }
        if (!duration.isPositive()) {
            return Poll.done();
        }
        Scheduler scheduler = ((Node) cx).root().owner().scheduler;
        alarm = new Alarm(cx.waker());
        scheduler.schedule(alarm, scheduler.deadlineAfter(duration));
        return Poll.pending();
    }

    @Override
    protected Poll<@Nullable Void> abandon() {
        requireNonNull(alarm).cancel();
        return Poll.pending();
    }

    @Override
    public void describe(Description description) {
        description.line("sleep " + duration);
    }

    private static final class Alarm extends Timer {
        private final Waker waker;
        volatile boolean rung;

        Alarm(Waker waker) {
            this.waker = waker;
        }

        @Override
        protected void fire() {
            rung = true;
            waker.wake();
        }
    }
}
