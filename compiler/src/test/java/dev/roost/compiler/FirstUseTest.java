package dev.roost.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.roost.executor.Async;
import dev.roost.executor.Block;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstUseTest {
    private static final String APP = """
            package app;
            import dev.roost.executor.*;
            import dev.roost.scope.*;
            public class App {
                private static String secret = "sum ";
                public static Block<String> block() {
                    return () -> {
                        try (var scope = Scope.open()) {
                            var task = scope.fork(() -> Async.ready(40).await());
                            Async.yieldNow().await();
                            return secret + (task.await() + 2);
                        }
                    };
                }
                public static void main(String[] args) throws Exception {
                    System.out.println(block().start().await() + Async.async(() -> "!").await());
                }
            }
            """;

    private Workspace workspace;
    private Path source;

    @BeforeEach
    void writeApp(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
        source = workspace.write("app/App.java", APP);
    }

    @Test
    void worksInTheSourceLauncherAndLogsOnceHowToWeaveAtBuildTime() throws Exception {
        String logging = Workspace.pathOf(ch.qos.logback.classic.Logger.class, ch.qos.logback.core.Context.class);
        assertThat(workspace
                        .run("java", "-cp", Workspace.join(Workspace.ROOST, logging), source.toString())
                        .succeeded())
                .contains("sum 42!")
                .containsOnlyOnce("annotation processor path");
    }

    @Test
    void worksInJshellAlsoAfterARedefinition() throws Exception {
        Path script = workspace.write("session.jsh", """
                import dev.roost.executor.*;
                Future<Integer> next(int n) { return Async.async(() -> { Async.yieldNow().await(); return n + 1; }); }
                System.out.println("first " + Async.async(() -> next(1).await()).await());
                Future<Integer> next(int n) { return Async.async(() -> { Async.yieldNow().await(); return n + 2; }); }
                System.out.println("second " + next(1).await());
                /exit
                """);
        String preferences = "-J-Djava.util.prefs.userRoot=" + workspace.root();
        assertThat(workspace
                        .run("jshell", preferences, "--class-path", Workspace.ROOST, script.toString())
                        .succeeded())
                .contains("first 2", "second 3");
    }

    @Test
    void needsAModuleToOpenItsPackageAndSaysSo() throws Exception {
        assertThat(runModule("").failed()).contains("opens app to dev.roost.compiler;", "annotation processor path");
        assertThat(runModule("opens app to dev.roost.compiler;").succeeded()).contains("sum 42!");
    }

    @Test
    void saysWhatToAddIfTheCompilerIsAbsent() throws Exception {
        Route.JAVAC_ON_FIRST_USE.build(workspace);
        assertThat(workspace
                        .run("java", "-cp", Workspace.join(workspace.classes(), Workspace.RUNTIME), "app.App")
                        .failed())
                .contains("was not woven", "dev.roost:roost-compiler");
    }

    @Test
    void saysWhenTheClassFileCannotBeRead() throws Exception {
        Route.JAVAC_ON_FIRST_USE.build(workspace);
        URL[] path = {workspace.classes().toUri().toURL()};
        try (var loader = new URLClassLoader(path, getClass().getClassLoader()) {
            @Override
            public URL getResource(String name) {
                return null;
            }
        }) {
            var block =
                    (Block<?>) loader.loadClass("app.App").getMethod("block").invoke(null);
            assertThatIllegalStateException()
                    .isThrownBy(() -> block.start().await())
                    .withMessageContainingAll("app.App", "does not offer the class file", "weave at build time");
        }
    }

    @Test
    void refusesABlockThatIsNotALambda() {
        record Handwritten() implements Block<String> {
            @Override
            public String run() {
                return "";
            }
        }
        assertThatIllegalStateException()
                .isThrownBy(() -> Async.async(new Handwritten()).await())
                .withMessageContainingAll("Handwritten", "only a lambda or a method reference");
    }

    private Workspace.Result runModule(String opens) throws Exception {
        workspace.write(
                "module-info.java",
                "module app { requires dev.roost.executor; requires dev.roost.scope; " + opens + " }");
        String classes = workspace.classes().toString();
        workspace.javac("-p", Workspace.ROOST, "-d", classes).succeeded();
        return workspace.run("java", "-p", Workspace.join(classes, Workspace.ROOST), "-m", "app/app.App");
    }
}
