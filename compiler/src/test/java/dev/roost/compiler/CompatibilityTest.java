package dev.roost.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs class files that earlier releases wove. Never regenerate them. When woven code starts to use something new in the
 * support package, use it in a new release's {@code src/Released.java}, and compile that with {@code javac -proc:full -d
 * classes}.
 */
class CompatibilityTest {
    static List<Path> releases() throws IOException {
        try (Stream<Path> releases = Files.list(Workspace.resource("released"))) {
            return releases.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void classesWovenByAReleaseStillRun(Path release) throws Exception {
        try (var loader = new Workspace(release).loader()) {
            var program =
                    (Callable<?>) loader.loadClass("Released").getConstructor().newInstance();
            assertThat(program.call()).isEqualTo("3 Released.call(Released.java:12) closed child");
        }
    }
}
