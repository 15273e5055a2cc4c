package dev.roost.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.compiler.build.WeavingProcessor;
import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** A user's project in a temporary directory, and the tools to build and run it. */
record Workspace(Path root) {
    /** What a user who has Roost and its compiler has on the path. */
    static final String ROOST = pathOf(WeavingProcessor.class, Future.class, Scope.class, Logger.class, Nullable.class);

    /** The same without the compiler. */
    static final String RUNTIME = pathOf(Future.class, Scope.class, Logger.class, Nullable.class);

    record Result(int status, String output) {
        String succeeded() {
            assertThat(status).as(output).isZero();
            return output;
        }

        String failed() {
            assertThat(status).as(output).isNotZero();
            return output;
        }
    }

    static String pathOf(Class<?>... types) {
        return Stream.of(types)
                .map(type -> path(type.getProtectionDomain().getCodeSource().getLocation())
                        .toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    static String join(Object... paths) {
        return Stream.of(paths).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
    }

    static Path resource(String name) {
        return path(Workspace.class.getResource(name));
    }

    static List<Path> files(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    Path sources() {
        return root.resolve("src");
    }

    Path classes() {
        return root.resolve("classes");
    }

    Path write(String name, String text) throws IOException {
        Path file = sources().resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    void copySources(String resourceDirectory) throws IOException {
        Path from = resource(resourceDirectory);
        for (Path file : files(from)) {
            write(from.getParent().relativize(file).toString(), Files.readString(file));
        }
    }

    /** Compiles the sources with javac, and with only the given options. */
    Result javac(String... options) throws IOException {
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        int status = ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, withSources(options));
        return new Result(status, output.toString());
    }

    /** Compiles the sources with the Eclipse compiler, which weaves nothing. */
    Result ecj(String classPath) throws IOException {
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        String[] arguments = withSources(
                "-25",
                "-g",
                "-proc:none",
                "-nowarn",
                "-cp",
                classPath,
                "-d",
                classes().toString());
        return new Result(BatchCompiler.compile(arguments, writer, writer, null) ? 0 : 1, output.toString());
    }

    /** Runs one of the JDK's programs. */
    Result run(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst((program.equals("java") ? "" : "-J") + "-XX:TieredStopAtLevel=1"); // starts sooner
        command.addFirst(
                Path.of(System.getProperty("java.home"), "bin", program).toString());
        Path output = Files.createTempFile(root, program, ".txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(50, TimeUnit.SECONDS))
                    .as("%s ended", program)
                    .isTrue();
            return new Result(process.exitValue(), Files.readString(output, UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }

    URLClassLoader loader() throws IOException {
        return new URLClassLoader(new URL[] {classes().toUri().toURL()}, Workspace.class.getClassLoader());
    }

    private String[] withSources(String... options) throws IOException {
        return Stream.concat(Stream.of(options), files(sources()).stream().map(Path::toString))
                .toArray(String[]::new);
    }

    private static Path path(URL url) {
        try {
            return Path.of(url.toURI());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
