package dev.roost.tests.reactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

/** What the reactor tests need to know of the machine that they run on. */
final class Machine {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

    private Machine() {}

    /** Returns the names of the reactors that must work here, best first. */
    static List<String> reactors() {
        return switch (OS.current()) {
            case LINUX -> List.of("epoll", "nio");
            case MAC, FREEBSD -> List.of("kqueue", "nio");
            default -> List.of("nio");
        };
    }

    /** Skips the test if something is lacking. In the project's own CI, which provides it, that is a failure. */
    static void require(boolean present, String what) {
        if ("true".equals(System.getenv("CI"))) {
            assertThat(present).as("CI must provide " + what).isTrue();
        }
        assumeTrue(present, "This needs " + what);
    }

    static List<String> classPath() {
        return List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    }

    /** What a program printed, on both of its outputs, and how it ended. */
    record Outcome(int exitCode, String output) {}

    static Outcome run(List<String> command) throws IOException, InterruptedException {
        Path log = Files.createTempFile("roost", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            return new Outcome(process.waitFor(), Files.readString(log));
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(log);
        }
    }

    static Outcome java(List<String> classPath, Class<?> main, String... options)
            throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                String.join(File.pathSeparator, classPath)));
        command.addAll(List.of(options));
        command.add(main.getName());
        return run(command);
    }
}
