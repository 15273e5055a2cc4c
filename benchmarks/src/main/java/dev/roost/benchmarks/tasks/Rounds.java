package dev.roost.benchmarks.tasks;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The JMH benchmark: one invocation is one round, which takes milliseconds. */
@State(Scope.Benchmark)
public class Rounds {
    /** The one peer of this JVM. */
    static final Peer PEER = Peer.named(System.getProperty("peer", "roost"));

    @Param
    public Workload workload = Workload.SPAWN;

    private Peer.@Nullable Round round;

    /** Called by JMH. */
    public Rounds() {}

    @Setup(Level.Invocation)
    public void prepare() throws Exception {
        round = PEER.prepare(workload);
    }

    @Benchmark
    public void run() throws Exception {
        workload.check(requireNonNull(round).run());
    }
}
