package dev.roost.executor.scheduler;

import dev.roost.executor.spi.Clock;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.TaskOrder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A set of workers, and the way to give them jobs and timers from any thread. Threads start when first needed. */
@SuppressWarnings("ReferenceEquality")
public final class Scheduler {
    private static final AtomicInteger INSTANCES = new AtomicInteger();

    /** About 146 years: no sum of two times overflows. */
    private static final long FOREVER_NANOS = Long.MAX_VALUE / 2;

    /** The order of tasks, if it is of this kind. */
    public final TaskOrder.@Nullable Preemptive preemption;

    final Worker[] workers;
    final Clock clock;
    final @Nullable TaskOrder order;
    final Scout scout;
    final Monitor monitor;
    private final String name;
    private final long origin;
    private volatile boolean stopped;

    /**
     * Set where a lack of heap or stack may have lost a wake, and cleared by the monitor as it starts to recover. It is a
     * field since a call might fail too.
     */
    public volatile boolean shaken;

    /** Creates a scheduler with no thread started. */
    public Scheduler(int workerCount, Clock clock, @Nullable TaskOrder order) {
        this.name = "roost-".concat(Integer.toString(INSTANCES.incrementAndGet()));
        this.clock = clock;
        this.order = order;
        this.preemption = order instanceof TaskOrder.Preemptive preemptive ? preemptive : null;
        this.origin = clock.nanoTime();
        this.workers = new Worker[workerCount];
        this.scout = new Scout(workers);
        this.monitor = new Monitor(this, name.concat("-monitor"));
        for (int i = 0; i < workerCount; i++) {
            workers[i] = new Worker(this, name.concat("-worker-").concat(Integer.toString(i)));
            clock.attach(workers[i].parker);
        }
    }

    /** Queues {@code job}, which is in no queue and not running, near whoever made it runnable. It throws only if it has not. */
    public void schedule(Job job) {
        Worker local = localWorker();
        if (local == null) {
            Worker worker = workerForOutsider();
            worker.queue.addLast(job);
            try {
                if (worker.parker.isAsleep()) {
                    worker.parker.wake();
                } else {
                    scout.call();
                }
            } catch (VirtualMachineError _) {
                shaken = true;
            }
        } else if (local.parker.isDelivering()) {
            local.queue.addLast(job);
            local.unserved++;
        } else {
            local.queue.addNext(job);
            try {
                if (local.current() != null) {
                    scout.call();
                }
            } catch (VirtualMachineError _) {
                shaken = true;
            }
        }
    }

    /** Sets {@code timer} to fire once {@link #now()} has reached {@code deadline}. */
    public void schedule(Timer timer, long deadline) {
        Worker local = localWorker();
        if (local != null) {
            local.timers.add(timer, deadline);
        } else if (stopped) {
            throw closed();
        } else {
            Worker worker = workerForOutsider();
            if (worker.timers.add(timer, deadline)) {
                worker.parker.wake();
            }
        }
    }

    /** Returns the nanoseconds since the scheduler was made. */
    public long now() {
        return clock.nanoTime() - origin;
    }

    /** Returns the time when {@code duration} will have passed. */
    public long deadlineAfter(Duration duration) {
        return now() + Math.clamp(TimeUnit.NANOSECONDS.convert(duration), 0, FOREVER_NANOS);
    }

    /** Gives each worker the reactor of its index. */
    public void attach(List<Reactor> reactors) {
        for (int i = 0; i < workers.length; i++) {
            workers[i].parker.attach(reactors.get(i));
        }
    }

    /** Sees to it that the monitor is awake if there is something to recover from. Other threads call it before they block. */
    public void recoverIfShaken() {
        if (shaken) {
            monitor.watch();
        }
    }

    /** Sets whom the monitor reports to, before the first job. */
    public void workFor(Owner owner) {
        monitor.owner = owner;
    }

    /** Returns the name that its threads' names start with. */
    public String name() {
        return name;
    }

    /** Returns the workers, to look at. */
    public List<Worker> workers() {
        return List.of(workers);
    }

    /** Returns the number of workers. */
    public int size() {
        return workers.length;
    }

    /** Ends the threads, which have no jobs left, and waits for them. An interrupt is kept for later. */
    public void stop() {
        stopped = true;
        for (Worker worker : workers) {
            if (worker.parker.wakeIfStarted()) {
                join(worker);
            }
        }
        if (monitor.dismiss()) {
            join(monitor);
        }
    }

    /** Returns the error for using a runtime that has been closed. */
    public static IllegalStateException closed() {
        return new IllegalStateException("This runtime is closed. Finish using a runtime before you close it.");
    }

    /** Logs a failure that has no task to go to. Never throws, even when memory has run out. */
    @SuppressWarnings("EmptyCatch")
    public static void report(String message, Throwable failure) {
        try {
            LoggerFactory.getLogger(Scheduler.class).error(message, failure);
        } catch (Throwable _) {
            // There is nowhere left to say it, and the thread must live.
        }
    }

    boolean isStopped() {
        return stopped;
    }

    boolean runsOnRealTime() {
        return clock == Clock.SYSTEM && order == null;
    }

    private @Nullable Worker localWorker() {
        return Thread.currentThread() instanceof Worker worker && worker.belongsTo(this) ? worker : null;
    }

    /** Each thread keeps to one worker, which spreads the threads out with no shared counter. */
    private Worker workerForOutsider() {
        return workers[(int) (Thread.currentThread().threadId() % workers.length)];
    }

    /** Waits for {@code thread} to end. An interrupt is kept for later. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
