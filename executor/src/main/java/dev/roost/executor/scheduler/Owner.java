package dev.roost.executor.scheduler;

/** Whoever a scheduler works for. The monitor calls it, and is not watching the workers meanwhile. */
public interface Owner {
    /** Called once, a moment after the first worker started: the program is past its start-up, and is no brief one. */
    void settled();

    /** Called after the scheduler was {@linkplain Scheduler#shaken shaken}, to make up for what may have been lost. */
    void recover();
}
