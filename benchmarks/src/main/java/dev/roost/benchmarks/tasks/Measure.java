package dev.roost.benchmarks.tasks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.slf4j.MDC;

/**
 * Measures the named workloads on the peer in the {@code peer} property, and prints a line of name and figure for each.
 * It runs them all before it times any, so that call sites see them all. The report starts a fresh JVM for each call.
 */
public final class Measure {
    private Measure() {}

    public static void main(String[] labels) throws Exception {
        MDC.clear(); // SLF4J hands out a stand-in to threads that race with its start
        List<Workload> workloads = new ArrayList<>();
        for (String label : labels) {
            Workload workload = Workload.labelled(label);
            Peer.Round round = Rounds.PEER.prepare(workload);
            if (round != null) {
                round.run();
                workloads.add(workload);
            }
        }
        for (Workload workload : workloads) {
            double figure = switch (workload) {
                case MEMORY -> bytesPerTask(workload);
                case LATENESS -> medianOfFive(workload);
                default -> nanosPerOperation(workload);
            };
            System.out.printf(Locale.ROOT, "%s %.1f%n", workload.label(), figure);
        }
        System.exit(0);
    }

    private static double nanosPerOperation(Workload workload) throws Exception {
        var options = new OptionsBuilder()
                .include(Rounds.class.getName())
                .param("workload", workload.name())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(0)
                .warmupIterations(1)
                .warmupTime(TimeValue.milliseconds(Long.getLong("warmup", 2_000)))
                .measurementIterations(5)
                .measurementTime(TimeValue.milliseconds(150))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        double round = new Runner(options)
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
        return round / workload.operations();
    }

    private static double medianOfFive(Workload workload) throws Exception {
        long[] results = new long[5];
        for (int i = 0; i < results.length; i++) {
            results[i] = prepare(workload).run();
        }
        Arrays.sort(results);
        return (double) results[2];
    }

    private static double bytesPerTask(Workload workload) throws Exception {
        long before = usedHeap();
        Peer.Round release = prepare(workload);
        long after = usedHeap();
        workload.check(release.run());
        return (double) (after - before) / workload.operations();
    }

    private static Peer.Round prepare(Workload workload) throws Exception {
        return requireNonNull(Rounds.PEER.prepare(workload));
    }

    /** Returns the bytes of heap that are reachable. */
    public static long usedHeap() throws InterruptedException {
        for (int i = 0; i < 4; i++) { // some garbage goes only after its cleaner has run
            Thread.sleep(50);
            System.gc();
        }
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
