package dev.roost.executor.runtime;

import static dev.roost.stress.Model.check;
import static dev.roost.stress.Model.race;
import static dev.roost.stress.Model.require;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.scheduler.HandCrank;
import dev.roost.executor.spi.Clock;
import dev.roost.stress.Flag;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TaskModelTest {
    private static final Future<Void> UNTIL_CANCELLED = _ -> Poll.pending();

    @Test
    void noWakeIsLostAndNoTaskIsQueuedTwice() {
        check(() -> {
            var top = new Top();
            var events = new AtomicInteger();
            var ends = new AtomicInteger();
            Fiber<Void> task = top.open()
                    .fork(_ -> events.get() == 2 && ends.incrementAndGet() > 0 ? Poll.done() : Poll.pending());
            Runnable event = () -> {
                events.incrementAndGet();
                task.wake();
            };
            race(top.crank::step, event, event);
            require(top.runtime.metrics().queuedTasks() <= 1, "it is queued at most once");
            top.crank.drain();
            require(task.isDone() && ends.get() == 1, "it has seen both events");
        });
    }

    @Test
    void whoeverWaitsForATaskHearsOfItsEnd() {
        check(() -> {
            var top = new Top();
            Fiber<Void> task = top.open().fork(_ -> Poll.done());
            Flag one = new Flag();
            Flag other = new Flag();
            race(top.crank::step, () -> {
                awaitEnd(task, one);
                awaitEnd(task, other);
            });
            require(one.isSet() && other.isSet(), "each waiter is woken or told");
        });
    }

    private static void awaitEnd(Fiber<?> task, Flag flag) {
        if (task.whenDone(flag) == null) {
            flag.wake();
        }
    }

    @Test
    void aForkThatRacesWithClosingIsRefusedOrWaitedFor() {
        check(() -> {
            var top = new Top();
            Children group = top.open();
            var closer = new Flag();
            var sealed = new AtomicBoolean();
            var forked = new AtomicBoolean();
            race(() -> sealed.set(group.pollClose(closer)), () -> forked.set(group.tryFork()));
            require(sealed.get() != forked.get(), "it is sealed exactly if the fork was refused");
            top.crank.drain();
            require(sealed.get() || closer.isSet(), "the child is cancelled, and its end wakes the closer");
        });
    }

    @Test
    void theLastChildsEndWakesTheCloser() {
        check(() -> {
            var top = new Top();
            Children group = top.open();
            var _ = group.fork(_ -> Poll.done());
            var closer = new Flag();
            var sealed = new AtomicBoolean();
            race(top.crank::step, () -> sealed.set(group.pollClose(closer)));
            require(sealed.get() || closer.isSet(), "the closer is woken or told");
        });
    }

    @Test
    void cancellationReachesAScopeAndATaskThatAppearMeanwhile() {
        check(() -> {
            var top = new Top();
            Fiber<?>[] task = new Fiber<?>[1];
            race(top::cancel, () -> task[0] = top.open().fork(UNTIL_CANCELLED));
            top.crank.drain();
            require(task[0].isDone(), "the task is cancelled");
        });
    }

    /** The top of a tree, on a runtime that is turned by hand. */
    private static final class Top extends Root {
        final HandCrank crank = new HandCrank(1);
        final LocalRuntime runtime =
                new LocalRuntime(crank.scheduler, Clock.SYSTEM, new Reactors(crank.scheduler, null, null), false);

        Children open() {
            return new Children(this);
        }

        @Override
        LocalRuntime owner() {
            return runtime;
        }

        @Override
        Node enclosing() {
            return null;
        }

        @Override
        public void wake() {}
    }

    private static final class Children extends Group {
        Children(Node parent) {
            super(parent);
            attach();
        }

        Fiber<Void> fork(Future<Void> future) {
            var fiber = new Fiber<>(this, future, null);
            spawn(fiber);
            return fiber;
        }

        boolean tryFork() {
            try {
                var _ = fork(UNTIL_CANCELLED);
                return true;
            } catch (IllegalStateException _) {
                return false;
            }
        }

        @Override
        protected void childFailed(Throwable failure) {
            throw new AssertionError(failure);
        }

        @Override
        protected Throwable takeFailure() {
            return null;
        }
    }
}
