package dev.roost.tests.project;

import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofHours;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roost.scope.Scope;
import dev.roost.testkit.Simulator;
import dev.roost.tests.support.ChildJvm;
import dev.roost.tests.support.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The testkit as a named module. Surefire then leaves Awaitility, which nothing requires, on the class path. */
class ModularTestkitTest {
    private static final String MODULES = "roost|slf4j|jspecify|jnr|jffi|asm|junit|opentest4j|apiguardian";

    static final class Program {
        public static void main(String[] args) {
            Simulator.replay(1, simulator -> {
                try (var scope = Scope.open()) {
                    await().until(scope.fork(sleep(ofHours(5)))::isDone);
                }
                System.out.println(
                        Simulator.class.getModule() + " " + simulator.time().elapsed());
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {MODULES, MODULES + "|awaitility|hamcrest"})
    void findsAwaitilityOnEitherPath(String modules) throws Exception {
        var names = Pattern.compile(modules);
        var paths = ChildJvm.classPath().stream()
                .collect(partitioningBy(entry -> Files.exists(Path.of(entry, "module-info.class"))
                        || names.matcher(Path.of(entry).getFileName().toString())
                                .lookingAt()));
        var options = List.of("-p", String.join(File.pathSeparator, paths.get(true)), "--add-modules=ALL-MODULE-PATH");
        assertThat(Outcome.of(ChildJvm.command(paths.get(false), Program.class, options))
                        .output())
                .contains("module dev.roost.testkit PT5H");
    }
}
