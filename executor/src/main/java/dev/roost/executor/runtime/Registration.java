package dev.roost.executor.runtime;

import dev.roost.executor.scheduler.Scheduler;
import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;

/** A runtime's entry in the platform MBean server. No other class names a type of JMX, so none needs its module. */
final class Registration {
    private final ObjectName name;

    private Registration(ObjectName name) {
        this.name = name;
    }

    static boolean serverExists() {
        return !MBeanServerFactory.findMBeanServer(null).isEmpty();
    }

    static Registration of(LocalRuntime runtime) {
        String base = "dev.roost:type=Runtime,name=" + runtime.scheduler.name();
        for (int copy = 1; ; copy++) {
            try {
                ObjectName name = new ObjectName(copy == 1 ? base : base + "." + copy);
                ManagementFactory.getPlatformMBeanServer().registerMBean(new RuntimeBean(runtime), name);
                return new Registration(name);
            } catch (InstanceAlreadyExistsException _) {
                // Another class loader has Roost too, and numbers its runtimes alike.
            } catch (JMException e) {
                throw new IllegalStateException("The platform MBean server refused " + base, e);
            }
        }
    }

    String name() {
        return name.toString();
    }

    void cancel() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (InstanceNotFoundException _) {
            // The application has removed it.
        } catch (JMException e) {
            Scheduler.report("Cannot unregister " + name, e);
        }
    }
}
