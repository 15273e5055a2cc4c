package dev.roost.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A program to run. */
final class Command {
    private static final long LIMIT_MINUTES = 10;

    private final ProcessBuilder builder = new ProcessBuilder().redirectError(ProcessBuilder.Redirect.INHERIT);

    Command(Object... words) {
        add(words);
    }

    /** Starts the command line of a JVM with the benchmarks' class path. */
    static Command java() {
        return bareJava()
                .add(
                        "--enable-preview",
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-cp",
                        System.getProperty("java.class.path"));
    }

    static Command bareJava() {
        return new Command(Path.of(System.getProperty("java.home"), "bin", "java"));
    }

    Command add(Object... words) {
        Stream.of(words).map(Object::toString).forEach(builder.command()::add);
        return this;
    }

    Command env(String name, Object value) {
        builder.environment().put(name, value.toString());
        return this;
    }

    Command onProcessor(int index) {
        builder.command().addAll(0, List.of("taskset", "-c", Integer.toString(index)));
        return this;
    }

    Process start() throws IOException {
        return builder.start();
    }

    /** Runs it to a successful end, and returns what it printed. */
    String output() throws IOException, InterruptedException {
        Process process = start();
        Thread watchdog = Thread.startVirtualThread(() -> {
            LockSupport.parkNanos(TimeUnit.MINUTES.toNanos(LIMIT_MINUTES));
            process.destroyForcibly();
        });
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int status = process.waitFor();
        LockSupport.unpark(watchdog);
        if (status != 0) {
            throw new IOException(builder.command() + " ended with " + status + ":\n" + output);
        }
        return output.strip();
    }

    /** Runs a build, and tells whether it worked. If not, it says that {@code peer} is left out. */
    boolean builds(String peer) throws InterruptedException {
        try {
            output();
            return true;
        } catch (IOException e) {
            System.err.println("Leaving out " + peer + ": " + e.getMessage());
            return false;
        }
    }
}
