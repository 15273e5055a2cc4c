package dev.roost.executor.scheduler;

/** Something that a worker runs, and that is in at most one queue at a time. */
public interface Job {
    /** Runs for a short while. Returns true to be queued again, behind everything else. */
    boolean run(Worker worker);

    /** Says that no queue had room for it. It must see to being queued again later, and must not allocate. */
    default void dropped() {}
}
