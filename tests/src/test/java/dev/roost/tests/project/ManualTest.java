package dev.roost.tests.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the README and the pages under docs/ true to the code. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern SAMPLE = Pattern.compile("^```java\\R(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

    /** What a sample with no imports of its own may use. It is one line, so that line numbers hold. */
    private static final String IMPORTS = """
            import module java.base; import module java.net.http; import java.sql.*; import javax.sql.*;
            import dev.roost.executor.*; import dev.roost.executor.spi.*; import dev.roost.io.*; import dev.roost.scope.*;
            import dev.roost.sync.*; import dev.roost.sync.stream.*; import dev.roost.testkit.*;
            import org.junit.jupiter.api.*; import org.slf4j.*;
            import static dev.roost.executor.Async.*; import static dev.roost.sync.Hedge.*;
            import static dev.roost.sync.Select.*; import static java.time.Duration.*;
            import static org.junit.jupiter.api.Assertions.*;
            """.replace('\n', ' ');

    @Test
    void everySampleCompilesWithoutAWarning(@TempDir Path classes) throws IOException {
        List<JavaFileObject> samples = new ArrayList<>();
        for (Path page : pages()) {
            String text = Files.readString(page);
            SAMPLE.matcher(text)
                    .results()
                    .forEach(sample -> samples.add(source(
                            page, text.substring(0, sample.start(1)).lines().count(), sample.group(1))));
        }
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        List<String> options =
                List.of("-d", classes.toString(), "-cp", System.getProperty("java.class.path"), "-proc:full");

        ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, diagnostics, options, null, samples)
                .call();

        assertThat(samples).isNotEmpty();
        assertThat(diagnostics.getDiagnostics())
                .filteredOn(found -> found.getKind() != Diagnostic.Kind.NOTE)
                .isEmpty();
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : pages()) {
            LINK.matcher(Files.readString(page))
                    .results()
                    .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                            .as("a link in %s", page)
                            .exists());
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    /** A sample is either a whole file, imports and all, or the members of a class. */
    private static JavaFileObject source(Path page, long linesBefore, String code) {
        String name = page.getFileName().toString().replaceAll("\\W", "_") + "_" + linesBefore;
        String inPlace = "\n".repeat((int) linesBefore) + code;
        String file = code.startsWith("import ") ? inPlace : IMPORTS + "class " + name + " {" + inPlace + "}";
        return new SimpleJavaFileObject(URI.create("manual:///" + name + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return file;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
    }
}
