package dev.roost.tests.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Commands for the other processes that the I/O tests need. */
final class Programs {
    private Programs() {}

    /** Skips the test if the program is not installed, except in CI, where that is a failure. */
    static void require(String... versionCommand) throws Exception {
        try {
            assertThat(ChildProcess.run(new ProcessBuilder(versionCommand))
                            .await()
                            .exitCode())
                    .isZero();
        } catch (IOException e) {
            if ("true".equals(System.getenv("CI"))) {
                throw e;
            }
            abort(versionCommand[0] + " is not installed");
        }
    }

    static ProcessBuilder java(Class<?> main, String... arguments) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0", // so that a collection leaves only what is live
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** Reads up to the line that holds {@code marker}, and returns the rest of that line. */
    static String after(String marker, BufferedStream output) throws Exception {
        var seen = new StringBuilder();
        for (String line;
                (line = output.readLine().await()) != null;
                seen.append(line).append('\n')) {
            if (line.contains(marker)) {
                return line.substring(line.indexOf(marker) + marker.length());
            }
        }
        throw new AssertionError("The program ended without printing '" + marker + "':\n" + seen);
    }
}
