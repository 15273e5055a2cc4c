package dev.roost.tests.random;

import java.util.List;

/** A node of a random program. Times are in milliseconds, and channels are indices. */
sealed interface Step {
    record Yield() implements Step {}

    record Sleep(int millis) implements Step {}

    /** Waits until it is cancelled. */
    record Hang() implements Step {}

    record Fail() implements Step {}

    record Send(int channel) implements Step {}

    record Receive(int channel) implements Step {}

    /** Receives from either channel, as arms of a race under a timeout. */
    record RaceToReceive(int first, int second, int millis) implements Step {}

    /** Selects among sending on one channel, receiving on the next, and a timeout. */
    record Exchange(int channel, int millis) implements Step {}

    /** Runs its body with a permit, for which two arms race if it is {@code raced}. */
    record WithPermit(boolean raced, Step body) implements Step {}

    record Sequence(List<Step> steps) implements Step {}

    /** Catches the body's exceptions. */
    record Recover(Step body) implements Step {}

    /** Has a {@code finally} block that sleeps with no shield. */
    record Finally(Step body, int millis) implements Step {}

    /** Has a resource whose closing runs {@code cleanup}. */
    record Using(Step body, Step cleanup) implements Step {}

    record Timeout(int millis, Step body) implements Step {}

    record Shield(Step body) implements Step {}

    record Race(List<Step> arms) implements Step {}

    record All(List<Step> arms) implements Step {}

    /** Opens a scope, forks the children, runs the body, and ends as told. */
    record Nest(Opening opening, List<Step> children, Step body, Ending ending) implements Step {}

    /** Forks into the nearest scope, from its body or from anywhere in a child. */
    record Fork(Step child) implements Step {}

    /** Cancels the nearest scope. */
    record CancelScope() implements Step {}

    enum Opening {
        FAIL_FAST,
        SUPERVISED,
        IN_BLOCKING_WORK
    }

    enum Ending {
        JOIN,
        AWAIT_EACH,
        CANCEL_EACH_AND_JOIN,
        CANCEL_AND_JOIN,
        CLOSE
    }
}
