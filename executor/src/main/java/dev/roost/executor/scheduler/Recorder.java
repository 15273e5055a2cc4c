package dev.roost.executor.scheduler;

import jdk.jfr.FlightRecorder;

/** Tells whether JFR is in use, without starting it. */
public final class Recorder {
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private Recorder() {}

    /** Tells whether anything has asked for a recording. Only then may an event's class be loaded. */
    public static boolean exists() {
        return PRESENT && FlightRecorder.isInitialized();
    }
}
