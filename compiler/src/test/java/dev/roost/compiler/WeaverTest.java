package dev.roost.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.compiler.build.WeaveClasses;
import dev.roost.compiler.weave.WeaveException;
import dev.roost.executor.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeaverTest {
    private Workspace workspace;

    @BeforeEach
    void createWorkspace(@TempDir Path directory) {
        workspace = new Workspace(directory);
    }

    @Test
    void givesTheSameBytesEveryTimeAndLeavesWovenClassesAlone(@TempDir Path elsewhere) throws Exception {
        workspace.copySources("suite");
        Route.JAVAC_ON_FIRST_USE.build(workspace);
        Workspace copy = new Workspace(elsewhere);
        for (Path file : Workspace.files(workspace.classes())) {
            Path target = copy.classes().resolve(workspace.classes().relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
        weaveByCommand(copy.classes()).succeeded();
        Map<String, String> woven = contents(copy);
        assertThat(woven).hasSizeGreaterThan(contents(workspace).size());

        for (int run = 0; run < 2; run++) {
            WeaveClasses.weave(List.of(workspace.classes()));
            assertThat(contents(workspace)).isEqualTo(woven);
        }
    }

    @Test
    void makesOneObjectOfABlockThatIsStartedAtOnceAndNotesWhereItWasForked() throws Exception {
        workspace.write("App.java", """
                import dev.roost.executor.*;
                import dev.roost.scope.*;
                class App {
                    Future<Integer> direct(int x) { return Async.async(() -> x); }
                    void forked(Scope scope) { scope.fork(() -> {}); }
                    Block<Integer> kept(int x) { return () -> x; }
                }
                """);
        Route.JAVAC_AT_BUILD_TIME.build(workspace);
        assertThat(contents(workspace))
                .containsOnlyKeys(
                        "App.class",
                        "App$$direct$1.class",
                        "App$$forked$2.class",
                        "App$$kept$3.class",
                        "App$$kept$3$Factory.class");
        assertThat(workspace
                        .run(
                                "javap",
                                "-c",
                                "-p",
                                workspace.classes().resolve("App.class").toString())
                        .succeeded())
                .contains("String App.forked(App.java:5)")
                .doesNotContain("invokedynamic");
    }

    @Test
    void refusesToSuspendUnderAMonitorWhereNoCompilerHasSaidSo() throws Exception {
        writeBlock("""
                synchronized (App.class) {
                    return Async.ready(1).await();
                }""");
        Route.ECJ_ON_FIRST_USE.build(workspace);
        try (var loader = workspace.loader()) {
            Block<?> block = block(loader);
            assertThatThrownBy(() -> block.start().await())
                    .isInstanceOf(WeaveException.class)
                    .hasMessageContainingAll("App.block(App.java:5)", "holding a monitor", "Mutex");
        }
        assertThat(weaveByCommand(workspace.classes()).failed()).contains("error: ", "App.java:5", "holding a monitor");
    }

    @Test
    void keepsMoreLiveValuesThanAMethodCanTakeArguments() throws Exception {
        writeBlock(repeat(300, "long v%d = System.nanoTime() * 0 + %<d;") + "Async.yieldNow().await(); return 0L"
                + repeat(300, " + v%d") + ";");
        Route.JAVAC_AT_BUILD_TIME.build(workspace);
        try (var loader = workspace.loader()) {
            assertThat(block(loader).start().await()).isEqualTo(299L * 300 / 2);
        }
    }

    @Test
    void saysWhenABlockOutgrowsAMethod() throws Exception {
        writeBlock(repeat(2000, "Async.ready(%d).await();") + "return null;");
        assertThat(workspace
                        .javac(
                                "-proc:full",
                                "-cp",
                                Workspace.ROOST,
                                "-d",
                                workspace.classes().toString())
                        .failed())
                .contains("App.java:3: error", "too large for one method");
    }

    @Test
    void theCommandNamesAMissingDependencyOrDirectory() throws Exception {
        workspace.write("Gone.java", "interface Gone extends dev.roost.executor.Future<Object> {}");
        writeBlock("Gone gone = null; return gone.await();");
        Route.ECJ_ON_FIRST_USE.build(workspace);
        Files.delete(workspace.classes().resolve("Gone.class"));
        assertThat(weaveByCommand(workspace.classes()).failed()).contains("Gone", "Add it to the class path");
        assertThat(weaveByCommand(workspace.root().resolve("absent")).failed()).contains("Usage:");
    }

    private Workspace.Result weaveByCommand(Path directory) throws Exception {
        return workspace.run(
                "java",
                "-cp",
                Workspace.join(Workspace.ROOST, Workspace.pathOf(Assertions.class)),
                WeaveClasses.class.getName(),
                directory.toString());
    }

    private void writeBlock(String body) throws IOException {
        workspace.write("App.java", """
                import dev.roost.executor.*;
                public class App {
                    public static Block<Object> block() { return () -> {
                %s
                    }; }
                }
                """.formatted(body));
    }

    private static Block<?> block(ClassLoader loader) throws ReflectiveOperationException {
        return (Block<?>) loader.loadClass("App").getMethod("block").invoke(null);
    }

    private static String repeat(int times, String format) {
        return IntStream.range(0, times).mapToObj(format::formatted).collect(Collectors.joining());
    }

    private static Map<String, String> contents(Workspace workspace) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        for (Path file : Workspace.files(workspace.classes())) {
            contents.put(
                    workspace.classes().relativize(file).toString(),
                    HexFormat.of().formatHex(Files.readAllBytes(file)));
        }
        return contents;
    }
}
