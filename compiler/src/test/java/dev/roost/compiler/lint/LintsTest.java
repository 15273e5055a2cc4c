package dev.roost.compiler.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each file in {@code cases} marks the lines that must draw a diagnostic. No other line may draw one. */
class LintsTest {
    private static final Pattern MARK = Pattern.compile("// ((error|warning): (\\w+))");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    @AfterAll
    static void closeFiles() throws IOException {
        FILES.close();
    }

    static List<Path> cases() throws Exception {
        return files("cases");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void reportsExactlyTheMarkedLines(Path file) throws Exception {
        var expected = new ArrayList<String>();
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
            var mark = MARK.matcher(lines.get(i));
            if (mark.find()) {
                expected.add("line " + (i + 1) + " " + mark.group(1));
            }
        }

        assertThat(analyse(file, Files.readString(file)))
                .map(found -> "line %d %s: %s"
                        .formatted(
                                found.getLineNumber(),
                                found.getKind().name().toLowerCase(Locale.ROOT),
                                found.getMessage(Locale.ROOT).replaceFirst("^\\[roost:(\\w+)].*", "$1")))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void suppressWarningsSilencesEachCheck(Path file) throws Exception {
        String source = Files.readString(file);
        String name = MARK.matcher(source).results().findFirst().orElseThrow().group(3);
        String suppressed = source.replaceAll("(?m)^class ", "@SuppressWarnings(\"roost:" + name + "\") class ");

        assertThat(analyse(file, suppressed)).isEmpty();
    }

    @Test
    void survivesCodeThatDoesNotCompile() throws Exception {
        var random = new Random(1);
        for (Path file : cases()) {
            String source = Files.readString(file);
            for (int i = 0; i < Integer.getInteger("roost.mutants", 3); i++) {
                String broken = swapNames(source, random);
                assertThatCode(() -> analyse(file, broken)).as(broken).doesNotThrowAnyException();
            }
        }
    }

    /** Damages the code but leaves its syntax alone, so that javac goes on to analyse it. */
    private static String swapNames(String source, Random random) {
        var name = Pattern.compile("\\b([A-Z]\\w+|load|await|fork|lock|kept|scope|open|forEach)\\b");
        List<String> names =
                name.matcher(source).results().map(MatchResult::group).toList();
        int imports = source.indexOf("class ");
        return name.matcher(source)
                .replaceAll(match -> match.start() > imports && random.nextInt(12) == 0
                        ? names.get(random.nextInt(names.size()))
                        : match.group());
    }

    private static List<Diagnostic<? extends JavaFileObject>> analyse(Path file, String source) throws Exception {
        var units = new ArrayList<JavaFileObject>();
        FILES.getJavaFileObjectsFromPaths(files("stubs")).forEach(units::add);
        units.add(SimpleJavaFileObject.forSource(file.toUri(), source));
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) JAVAC.getTask(null, FILES, diagnostics, List.of("-proc:none"), null, units);
        task.analyze();
        return diagnostics.getDiagnostics();
    }

    private static List<Path> files(String folder) throws IOException, URISyntaxException {
        try (Stream<Path> files =
                Files.list(Path.of(LintsTest.class.getResource(folder).toURI()))) {
            return files.sorted().toList();
        }
    }
}
