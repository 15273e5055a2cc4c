package dev.roost.executor.runtime;

import dev.roost.executor.Roost;
import dev.roost.executor.scheduler.Scheduler;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A runtime's presence in JMX and JFR. Both are slow to start, so that is done late and on a thread of its own.
 *
 * <p>Starting the platform MBean server also settles, for good, the JVM's LogManager and MBeanServerBuilder, which an
 * application may be about to choose. So this waits for somebody else to start a server, or for start-up to be long past.
 */
final class Publicity implements Runnable {
    private static final String JMX_PROPERTY = "roost.jmx";
    private static final long LOOK_MILLIS = 250;
    private static final long PATIENCE_MILLIS = 60_000;

    private final LocalRuntime runtime;
    private final CountDownLatch closing = new CountDownLatch(1);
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
                registerInTime();
            }
        } catch (RuntimeException | InterruptedException e) {
            LoggerFactory.getLogger(Roost.class)
                    .warn("The runtime has no MXBean. To do without one, set -D{}=false.", JMX_PROPERTY, e);
        } catch (OutOfMemoryError e) {
            Scheduler.report("The runtime has no MXBean", e);
        }
    }

    private void registerInTime() throws InterruptedException {
        for (long waited = 0; waited < PATIENCE_MILLIS && !Registration.serverExists(); waited += LOOK_MILLIS) {
            if (closing.await(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
                return;
            }
        }
        registerBean();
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
        closing.countDown();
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
