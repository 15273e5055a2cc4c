package dev.roost.executor.scheduler;

/** Whoever a scheduler works for. The monitor calls it, and is not watching the workers meanwhile. */
public interface Owner {
    /** Called once, a moment after the first worker started: the program is past its start-up, and is no brief one. */
    void settled();
}
