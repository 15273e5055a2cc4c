package dev.roost.tests.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a test's own program in a fresh JVM. */
final class ChildJvm {
    private ChildJvm() {}

    /** Returns what it printed, having checked that it ended, and ended well. */
    static String run(Class<?> main, List<String> options, String... arguments) throws Exception {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile("roost-child", ".txt");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean ended = child.waitFor(50, TimeUnit.SECONDS);
            String printed = Files.readString(output);
            assertThat(ended).as("ended, having printed %s", printed).isTrue();
            assertThat(child.exitValue()).as("exit status after %s", printed).isZero();
            return printed;
        } finally {
            child.destroyForcibly().waitFor();
            Files.delete(output);
        }
    }
}
