package dev.roost.benchmarks;

import dev.roost.benchmarks.tasks.Measure;
import dev.roost.benchmarks.tasks.Workload;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of task workloads. */
final class TaskTables {
    private static final Object[] FIXED_HEAP = {
        "-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages"
    };

    private final Filter filter;

    TaskTables(Filter filter) {
        this.filter = filter;
    }

    /** Each workload in a process of its own, with a fixed heap. */
    Table isolated() throws Exception {
        List<String> peers = new ArrayList<>(filter.pick(List.of("jdk", "jdk-abq", "kotlin", "tokio", "go", "roost")));
        if (peers.contains("tokio")
                && !new Command(
                                "cargo",
                                "build",
                                "-q",
                                "--release",
                                "--manifest-path",
                                "native/tokio/Cargo.toml",
                                "--target-dir",
                                "target/tokio")
                        .env("RUSTFLAGS", "-Ctarget-cpu=native")
                        .builds("tokio")) {
            peers.remove("tokio");
        }
        if (peers.contains("go")
                && !new Command("go", "build", "-o", "target/go-peer", "native/go/main.go").builds("go")) {
            peers.remove("go");
        }
        Table table = new Table(peers);
        for (String label : labels(Workload.SPAWN, Workload.MEMORY)) {
            for (String peer : peers) {
                Command command = switch (peer) {
                    case "go" ->
                        new Command("target/go-peer").env("GOMAXPROCS", 2).env("GOGC", 400);
                    case "tokio" ->
                        new Command("target/tokio/release/peer")
                                .env("TOKIO_WORKER_THREADS", 2)
                                .env("LD_PRELOAD", System.getenv().getOrDefault("MIMALLOC", ""));
                    default -> jvm(peer, 2).add(FIXED_HEAP).add(Measure.class.getName());
                };
                collect(command.add(label), peer, table);
            }
        }
        return table;
    }

    /** A range of workloads in one JVM for each peer, with the default heap and collector. */
    Table mixed(Workload first, Workload last, int workers) throws Exception {
        List<String> peers = filter.pick(List.of("jdk", "kotlin", "roost"));
        Table table = new Table(peers);
        for (String peer : peers.reversed()) { // Roost has every row, so it sets their order
            collect(
                    jvm(peer, workers)
                            .add("-Dwarmup=1000", Measure.class.getName())
                            .add(labels(first, last).toArray()),
                    peer,
                    table);
        }
        return table;
    }

    /** Roost alone, at two sizes. */
    Table scale() throws Exception {
        Table table = new Table(List.of("roost"));
        for (String label : filter.pick(List.of("spawn-100k", "spawn-1m", "cancel", "cancel-1m"))) {
            collect(jvm("roost", 2).add(FIXED_HEAP).add(Measure.class.getName(), label), "roost", table);
        }
        return table;
    }

    /** The median of fresh JVMs that have only Roost and its dependencies on the class path. */
    Table startup() throws Exception {
        String path;
        try (Stream<Path> jars = Files.list(Path.of("target", "dependency"))) {
            path = jars.filter(jar -> jar.getFileName().toString().matches("(roost|slf4j-api|jnr|jffi|asm|jspecify).*"))
                    .map(Path::toString)
                    .collect(Collectors.joining(File.pathSeparator, "target/classes" + File.pathSeparator, ""));
        }
        double[] runs = new double[11];
        for (int i = 0; i < runs.length; i++) {
            runs[i] = Double.parseDouble(Command.bareJava()
                    .add("-cp", path, FirstTask.class.getName())
                    .output());
        }
        Arrays.sort(runs);
        Table table = new Table(List.of("roost"));
        table.cost("from `main` to the end of the first task, ms", "roost", runs[runs.length / 2]);
        return table;
    }

    private List<String> labels(Workload first, Workload last) {
        return filter.pick(
                EnumSet.range(first, last).stream().map(Workload::label).toList());
    }

    private static Command jvm(String peer, int workers) {
        return Command.java()
                .add(
                        "-Dpeer=" + peer,
                        "-Dworkers=" + workers,
                        "-Djdk.virtualThreadScheduler.parallelism=" + (peer.startsWith("jdk") ? workers : 2),
                        "-Dkotlinx.coroutines.scheduler.core.pool.size=" + workers);
    }

    private static void collect(Command command, String peer, Table table) throws Exception {
        for (String line : command.output().lines().toList()) {
            String[] words = line.split(" ", -1);
            Workload workload = Workload.labelled(words[0]);
            String unit = workload == Workload.MEMORY ? ", bytes per " : ", ns per ";
            table.cost(workload.label() + unit + workload.unit(), peer, Double.parseDouble(words[1]));
        }
    }
}
