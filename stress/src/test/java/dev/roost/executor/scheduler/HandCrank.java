package dev.roost.executor.scheduler;

import dev.roost.executor.spi.Clock;

/** A real scheduler whose threads never start: a scenario's actors take their steps for them. */
public final class HandCrank {
    /** The scheduler. */
    public final Scheduler scheduler;

    /** Makes one whose workers all count as awake. */
    public HandCrank(int workers) {
        scheduler = new Scheduler(workers, Clock.SYSTEM, null);
        scheduler.monitor.dismiss();
        for (Worker worker : scheduler.workers) {
            worker.parker.wakeIfStarted();
        }
    }

    /** Runs the first worker's next job, and tells whether it had one. */
    public boolean step() {
        Worker worker = scheduler.workers[0];
        Job job = worker.queue.next(null);
        if (job != null && job.run(worker)) {
            worker.queue.addLast(job);
        }
        return job != null;
    }

    /** Steps until nothing is left to run. */
    public void drain() {
        boolean more = true;
        while (more) {
            more = step();
        }
    }
}
