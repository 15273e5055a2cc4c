package dev.roost.compiler.fuzz;

import static java.util.stream.Collectors.partitioningBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** The ways to compile generated programs. */
enum Build {
    JAVAC("-proc:none"),
    JAVAC_WEAVING("-proc:full"),
    ECJ("-proc:none -25");

    private static final Pattern BLAME = Pattern.compile("(p\\d+).Main\\.java(:\\d+: error| \\(at line)");

    private final String options;

    Build(String options) {
        this.options = options;
    }

    /** Compiles {@code programs} into {@code folder}. Returns the compiler's output for each seed that it failed on. */
    Map<Long, String> compile(List<Program> programs, boolean debug, Path folder) throws IOException {
        var arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of("-nowarn", debug ? "-g" : "-g:none", "-d", folder.toString()));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
        for (Program program : programs) {
            Path home = Files.createDirectories(folder.resolve(program.packageName()));
            arguments.add(Files.writeString(home.resolve("Main.java"), program.source())
                    .toString());
        }
        var output = new StringWriter();
        if (programs.isEmpty() || run(arguments.toArray(String[]::new), new PrintWriter(output))) {
            return Map.of();
        }
        if (programs.size() == 1) {
            return Map.of(programs.getFirst().seed(), output.toString());
        }
        // A compiler that crashes may name no file, and leaves others uncompiled.
        List<String> blamed = BLAME.matcher(output.toString())
                .results()
                .map(match -> match.group(1))
                .toList();
        var failures = new HashMap<Long, String>();
        var groups = programs.stream()
                .filter(program -> blamed.contains(program.packageName()) || !isCompiled(program, folder))
                .collect(partitioningBy(program -> blamed.isEmpty()
                        ? programs.indexOf(program) < programs.size() / 2
                        : program.packageName().equals(blamed.getFirst())));
        for (List<Program> group : groups.values()) {
            failures.putAll(compile(group, debug, folder));
        }
        return Map.copyOf(failures);
    }

    private boolean isCompiled(Program program, Path folder) {
        return this == ECJ && Files.exists(folder.resolve(program.packageName(), "Main.class"));
    }

    private boolean run(String[] arguments, PrintWriter out) {
        return this == ECJ
                ? BatchCompiler.compile(arguments, out, out, null)
                : ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments) == 0;
    }
}
