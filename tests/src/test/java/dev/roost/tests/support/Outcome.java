package dev.roost.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a program ended, and what it printed on both of its outputs. */
public record Outcome(int exitCode, String output) {
    /** Runs {@code command} without Roost's help. It gives up before a test's time limit, to show what was printed. */
    public static Outcome of(List<String> command) throws IOException, InterruptedException {
        Path log = Files.createTempFile("roost", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean ended = process.waitFor(50, TimeUnit.SECONDS);
            String output = Files.readString(log);
            assertThat(ended).as("ended, having printed %s", output).isTrue();
            return new Outcome(process.exitValue(), output);
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(log);
        }
    }
}
