package dev.roost.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's own program in a fresh JVM. */
public final class ChildJvm {
    private ChildJvm() {}

    public static List<String> classPath() {
        return List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    }

    public static List<String> command(
            List<String> classPath, Class<?> main, List<String> options, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Returns what it printed, having checked that it ended well. */
    public static String run(Class<?> main, List<String> options, String... arguments) throws Exception {
        Outcome outcome = Outcome.of(command(classPath(), main, options, arguments));
        assertThat(outcome.exitCode())
                .as("exit status after %s", outcome.output())
                .isZero();
        return outcome.output();
    }
}
