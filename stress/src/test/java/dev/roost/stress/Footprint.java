package dev.roost.stress;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What this JVM holds after a collection.
 *
 * @param heapKb the live heap
 * @param nativeKb what Java code has allocated outside it: direct buffers, arenas and Unsafe
 * @param mallocKb all that glibc's allocator has handed out, to JNR and the JVM too, or 0 where there is no glibc
 */
record Footprint(long heapKb, long nativeKb, long mallocKb, long descriptors, long threads) {
    private static final Pattern OTHER = Pattern.compile("Other \\(reserved=\\d+KB, committed=(\\d+)KB");
    private static final Pattern GLIBC = Pattern.compile(
            "(?s).*<total type=\"fast\"[^>]*size=\"(\\d+)\"/>\\s*<total type=\"rest\"[^>]*size=\"(\\d+)\"/>\\s*"
                    + "<total type=\"mmap\"[^>]*size=\"(\\d+)\"/>\\s*<system type=\"current\" size=\"(\\d+)\"");

    static Footprint measure() throws JMException, InterruptedException {
        System.gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        Thread.sleep(200); // cleaners free direct buffers after the collection, and say nothing when they have
        Matcher other = OTHER.matcher(diagnose("vmNativeMemory", "summary"));
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        return new Footprint(
                heap / 1024,
                other.find() ? Long.parseLong(other.group(1)) : 0,
                mallocBytes() / 1024,
                system.getOpenFileDescriptorCount(),
                ManagementFactory.getThreadMXBean().getThreadCount());
    }

    private static long mallocBytes() throws JMException {
        if (!System.getProperty("os.name").equals("Linux")) {
            return 0;
        }
        Matcher totals = GLIBC.matcher(diagnose("systemNativeHeapInfo"));
        return !totals.lookingAt()
                ? 0
                : Long.parseLong(totals.group(4))
                        + Long.parseLong(totals.group(3))
                        - Long.parseLong(totals.group(2))
                        - Long.parseLong(totals.group(1));
    }

    private static String diagnose(String command, String... arguments) throws JMException {
        boolean plain = arguments.length == 0;
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        command,
                        plain ? null : new Object[] {arguments},
                        plain ? null : new String[] {String[].class.getName()});
    }
}
