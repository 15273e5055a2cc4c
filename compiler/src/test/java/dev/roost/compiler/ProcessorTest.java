package dev.roost.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.compiler.build.WeavingProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessorTest {
    private static final String APP = """
            package app;
            import dev.roost.executor.Async;
            @App.Marked
            public class App {
                @interface Marked {}
                private App() {}
                public static void main(String[] args) throws Exception {
                    System.out.println(Async.async(() -> {
                        Async.yieldNow().await();
                        return "resumed";
                    }).await());
                }
            }
            """;

    private Workspace workspace;
    private String classes;

    @BeforeEach
    void writeApp(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
        classes = workspace.classes().toString();
        workspace.write("app/App.java", APP);
    }

    @Test
    void weavesWithoutAWarningSoThatNoCompilerIsNeededToRun() throws Exception {
        assertThat(workspace
                        .javac("-Xlint:all", "-Werror", "-proc:full", "-cp", Workspace.ROOST, "-d", classes)
                        .succeeded())
                .isEmpty();
        assertRuns(classes);
    }

    @Test
    void findsClassesThatAreWrittenBesideTheirSources() throws Exception {
        workspace.javac("-g:none", "-proc:full", "-cp", Workspace.ROOST).succeeded();
        assertRuns(workspace.sources());
    }

    @Test
    void weavesAModuleThatOpensNothing() throws Exception {
        workspace.write("module-info.java", "module app { requires dev.roost.executor; }");
        workspace
                .javac(
                        "-Xlint:all",
                        "-Werror",
                        "-p",
                        Workspace.RUNTIME,
                        "--processor-module-path",
                        Workspace.ROOST,
                        "-d",
                        classes)
                .succeeded();
        assertThat(workspace
                        .run("java", "-p", Workspace.join(classes, Workspace.RUNTIME), "-m", "app/app.App")
                        .succeeded())
                .isEqualToIgnoringNewLines("resumed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void letsALaterProcessorSeeItsAnnotationsAndWeavesWhatItGenerates(boolean isService, @TempDir Path directory)
            throws Exception {
        Workspace other = new Workspace(directory);
        other.write("Generator.java", """
                import java.util.Set;
                import javax.annotation.processing.*;
                import javax.lang.model.element.TypeElement;
                @SupportedAnnotationTypes("app.App.Marked")
                public class Generator extends AbstractProcessor {
                    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
                        if (annotations.isEmpty()) return false;
                        try (var out = processingEnv.getFiler().createSourceFile("Made").openWriter()) {
                            out.write("class Made { dev.roost.executor.VoidBlock make() { return () -> {}; } }");
                        } catch (java.io.IOException e) {
                            throw new java.io.UncheckedIOException(e);
                        }
                        return true;
                    }
                }
                """);
        other.javac(
                        "-proc:none",
                        "-cp",
                        Workspace.RUNTIME,
                        "-d",
                        other.classes().toString())
                .succeeded();
        if (isService) {
            Path services = Files.createDirectories(other.classes().resolve("META-INF/services"));
            Files.writeString(services.resolve("javax.annotation.processing.Processor"), "Generator");
        }
        // A JVM of its own, since in this one the processor would come from the test's class path, without the other.
        workspace
                .run(
                        "javac",
                        "-cp",
                        Workspace.join(Workspace.ROOST, other.classes()),
                        "-d",
                        classes,
                        isService ? "-implicit:class" : "-processor",
                        isService ? "-proc:full" : WeavingProcessor.class.getName() + ",Generator",
                        workspace.sources().resolve("app/App.java").toString())
                .succeeded();
        assertThat(workspace.classes().resolve("Made$$make$1.class")).exists();
        assertRuns(classes);
    }

    @Test
    void warnsOfABlockTooLargeForTheJitUnlessThatIsSuppressed() throws Exception {
        String block = "() -> {" + "Async.yieldNow().await();".repeat(200) + "};";
        workspace.write("Large.java", """
                import dev.roost.executor.*;
                class Large {
                    VoidBlock warned = %s
                    @SuppressWarnings("roost:large") VoidBlock field = %<s
                    @SuppressWarnings("roost:large") VoidBlock method() { return %<s }
                }
                """.formatted(block));
        assertThat(workspace
                        .javac("-Werror", "-proc:full", "-cp", Workspace.ROOST, "-d", classes)
                        .failed())
                .contains("Large.java:3: warning", "the JIT", "roost:large")
                .doesNotContain("Large.java:4", "Large.java:5");
    }

    @Test
    void warnsOfALargeBlockInCodeWithoutLineNumbers() throws Exception {
        String awaits = "dev.roost.executor.Async.yieldNow().await();".repeat(200);
        workspace.write("Large.java", "class Large { dev.roost.executor.VoidBlock block = () -> {" + awaits + "}; }");
        assertThat(workspace
                        .javac("-g:none", "-proc:full", "-cp", Workspace.ROOST, "-d", classes)
                        .succeeded())
                .contains("warning", "roost:large");
    }

    private void assertRuns(Object output) throws Exception {
        assertThat(workspace
                        .run("java", "-cp", Workspace.join(output, Workspace.RUNTIME), "app.App")
                        .succeeded())
                .isEqualToIgnoringNewLines("resumed");
    }
}
