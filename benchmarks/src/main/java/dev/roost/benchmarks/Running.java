package dev.roost.benchmarks;

import dev.roost.benchmarks.net.Protocol;
import dev.roost.benchmarks.net.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;

/** A server in a process of its own. */
final class Running implements AutoCloseable {
    /** A load on an echo server. */
    record Load(int connections, int bytes) {
        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT, "%,d x %s", connections, bytes < 1024 ? bytes + " B" : bytes / 1024 + " KiB");
        }
    }

    private static final int MAX_RUNS = 40;
    private static final double QUIET_SHARE = 0.03;

    final Process process;
    final int port;
    private final BufferedReader output;
    private final boolean compiles;

    Running(String name, Protocol protocol) throws IOException {
        compiles = !name.equals(Table.LIMIT);
        Command command = !compiles
                ? new Command("target/echo")
                : Command.java()
                        .add(
                                "-Xms512m",
                                "-Xmx512m",
                                "-XX:+AlwaysPreTouch",
                                "-XX:MarkSweepDeadRatio=0", // or a full collection counts some garbage as used
                                "-Dio.netty.leakDetection.level=disabled",
                                Server.class.getName(),
                                name,
                                protocol);
        process = command.onProcessor(0).start();
        output = process.inputReader();
        port = Integer.parseInt(output.readLine());
    }

    Command echoLoad(Load load, double seconds) {
        return new Command("target/echoload", port, load.connections, load.bytes, seconds, 0.5)
                .env("SPIN", 1)
                .onProcessor(1);
    }

    String echo(Load load, double seconds) throws Exception {
        return echoLoad(load, seconds).output();
    }

    /** Repeats {@code load} until the JIT, which shares the server's processor, has kept out of one whole run. */
    String onceCompiled(Callable<String> load) throws Exception {
        for (int run = 0; run < MAX_RUNS; run++) {
            long before = compiles ? ask("jit") : 0;
            long start = System.nanoTime();
            String result = load.call();
            if (!compiles || (ask("jit") - before) * 1e6 < QUIET_SHARE * (System.nanoTime() - start)) {
                return result;
            }
        }
        throw new IllegalStateException("The server's JIT is still at work after " + MAX_RUNS + " runs");
    }

    long ask(String question) throws IOException {
        process.outputWriter().append(question).append('\n').flush();
        return Long.parseLong(output.readLine());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
