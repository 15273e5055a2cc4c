package dev.roost.executor.runtime;

import dev.roost.executor.Roost;
import dev.roost.executor.scheduler.Scheduler;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A runtime's presence in JMX and JFR. Both are slow to start, so that is done late and on a thread of its own. */
final class Publicity implements Runnable {
    private static final String JMX_PROPERTY = "roost.jmx";

    private final LocalRuntime runtime;
    private @Nullable Thread starter; // written by the monitor, and read once that has been joined
    private @Nullable PeriodicEvents events; // likewise, by the starter

    // Guarded by this.
    private @Nullable Registration bean;
    private boolean closed;

    Publicity(LocalRuntime runtime) {
        this.runtime = runtime;
    }

    void start() {
        starter = Thread.ofPlatform()
                .name(runtime.scheduler.name() + "-jmx")
                .daemon()
                .start(this);
    }

    @Override
    public void run() {
        try {
            if (hasModule("jdk.jfr")) {
                events = PeriodicEvents.start(runtime);
            }
            if (hasModule("java.management") && !"false".equalsIgnoreCase(System.getProperty(JMX_PROPERTY))) {
                registerBean();
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(Roost.class)
                    .warn("The runtime has no MXBean. To do without one, set -D{}=false.", JMX_PROPERTY, e);
        }
    }

    /** Implements {@link Roost#registerMBean()}. */
    synchronized String registerBean() {
        if (closed) {
            throw Scheduler.closed();
        }
        if (bean == null) {
            bean = Registration.of(runtime);
        }
        return bean.name();
    }

    /** Call once the scheduler has stopped. */
    void close() {
        if (starter != null) {
            Scheduler.join(starter);
        }
        if (events != null) {
            events.stop();
        }
        synchronized (this) {
            if (bean != null && !closed) {
                bean.cancel();
            }
            closed = true;
        }
    }

    /** On the class path, a trimmed JDK may lack them. */
    private static boolean hasModule(String name) {
        return ModuleLayer.boot().findModule(name).isPresent();
    }
}
