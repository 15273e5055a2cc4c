package dev.roost.tests.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import dev.roost.tests.support.ChildJvm;
import dev.roost.tests.support.Prerequisites;
import java.io.IOException;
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
            Prerequisites.require(false, versionCommand[0] + ": " + e.getMessage());
        }
    }

    static ProcessBuilder java(Class<?> main, String... arguments) {
        var options = List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0", // so that a collection leaves only what is live
                "--enable-native-access=ALL-UNNAMED");
        return new ProcessBuilder(ChildJvm.command(ChildJvm.classPath(), main, options, arguments))
                .redirectErrorStream(true);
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
