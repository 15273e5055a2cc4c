package dev.roost.executor.scheduler;

import java.util.ArrayList;
import java.util.List;

/** A job that is only queued. */
record Numbered(int number) implements Job {
    @Override
    public boolean run(Worker worker) {
        throw new UnsupportedOperationException();
    }

    static List<Job> drain(Ring ring) {
        List<Job> jobs = new ArrayList<>();
        while (ring.size() > 0) {
            jobs.add(ring.removeFirst());
        }
        return jobs;
    }
}
