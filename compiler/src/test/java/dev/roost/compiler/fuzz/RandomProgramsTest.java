package dev.roost.compiler.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.roost.compiler.fuzz.Probe.Mode;
import dev.roost.executor.Roost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A woven program observes the same values, in the same order, and ends in the same way as the plain one. The system
 * properties {@code roost.fuzz.first} and {@code roost.fuzz.count} choose the seeds.
 */
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class RandomProgramsTest {
    private static final int DEFAULT_COUNT = 200;
    private static final int BATCH = 100;
    private static final Grammar GRAMMAR = new Grammar();
    private static final Pattern MISCOMPILED = Pattern.compile("VerifyError|ClassFormatError");

    /** Seeds that are compiled together. Every other batch has no debugging information. */
    record Batch(long first, long end) {
        List<Program> programs() {
            return LongStream.range(first, end)
                    .mapToObj(seed -> Generator.generate(GRAMMAR, seed))
                    .toList();
        }

        boolean debug() {
            return first / BATCH % 2 == 0;
        }
    }

    private final Map<Program, String> faults = new LinkedHashMap<>();

    @AutoClose
    private final Roost roost = Roost.builder().workers(1).build();

    @TempDir
    private Path folder;

    static Stream<Batch> batches() {
        long first = Long.getLong("roost.fuzz.first", 0);
        long end = first + Long.getLong("roost.fuzz.count", DEFAULT_COUNT);
        return LongStream.iterate(first, seed -> seed < end, RandomProgramsTest::nextBatch)
                .mapToObj(seed -> new Batch(seed, Math.min(end, nextBatch(seed))));
    }

    @ParameterizedTest
    @MethodSource("batches")
    void wovenCodeBehavesAsPlainCode(Batch batch) throws IOException {
        List<Program> programs = batch.programs();
        compareJavacsOutput(programs, batch.debug());
        compareEcjsOutput(programs, batch.debug());
        failOnFaults();
    }

    @Test
    void theDefaultSeedsUseEveryRuleOfTheGrammar() {
        assertThat(GRAMMAR.allRules())
                .isSubsetOf(new Batch(0, DEFAULT_COUNT)
                        .programs().stream()
                                .flatMap(program -> program.rules().stream())
                                .distinct()
                                .toList());
    }

    @Test
    void aSeedAlwaysGivesTheSameProgram() {
        assertThat(new Batch(0, 5).programs()).isEqualTo(new Batch(0, 5).programs());
    }

    private void compareJavacsOutput(List<Program> programs, boolean debug) throws IOException {
        Path plain = folder.resolve("plain");
        Path woven = folder.resolve("woven");
        Map<Program, List<String>> expected = runPlain(Build.JAVAC, programs, debug, plain);
        Map<Long, String> refused = Build.JAVAC_WEAVING.compile(List.copyOf(expected.keySet()), debug, woven);

        for (Program program : expected.keySet()) {
            var firstUse = new Run(program, plain);
            var buildTime = new Run(program, woven);
            if (refused.containsKey(program.seed())) {
                report(program, "weaving failed:\n" + refused.get(program.seed()));
            } else if (buildTime.fileCount() <= firstUse.fileCount()) {
                report(program, "nothing was woven at build time");
            } else {
                compare(expected.get(program), buildTime, Mode.SUSPENDING, "at build time");
                compare(expected.get(program), buildTime, Mode.MIXED, "at build time");
                compare(expected.get(program), firstUse, Mode.SUSPENDING, "on first use");
            }
        }
    }

    private void compareEcjsOutput(List<Program> programs, boolean debug) throws IOException {
        Path classes = folder.resolve("ecj");
        for (var expected : runPlain(Build.ECJ, programs, debug, classes).entrySet()) {
            compare(expected.getValue(), new Run(expected.getKey(), classes), Mode.SUSPENDING, "from ecj's output");
        }
    }

    /** Returns each program's trace. Those that the compiler itself rejects or miscompiles are left out, if few. */
    private Map<Program, List<String>> runPlain(Build build, List<Program> programs, boolean debug, Path plain)
            throws IOException {
        Map<Long, String> refused = build.compile(programs, debug, plain);
        var traces = new LinkedHashMap<Program, List<String>>();
        for (Program program : programs) {
            if (!refused.containsKey(program.seed())) {
                traces.put(program, new Run(program, plain).trace(Mode.PLAIN, roost));
            }
        }
        traces.values().removeIf(trace -> trace.stream().anyMatch(MISCOMPILED.asPredicate()));
        System.out.printf(
                "%s compiled %d of %d programs from seed %d%n",
                build, traces.size(), programs.size(), programs.getFirst().seed());
        assertThat(refused.values()).as("Roost's checks on correct code").noneMatch(text -> text.contains("[roost:"));
        assertThat(programs.size() - traces.size())
                .as("left out: %s", refused)
                .isLessThanOrEqualTo(build == Build.ECJ ? BATCH / 3 : BATCH / 25);
        return traces;
    }

    private void compare(List<String> expected, Run run, Mode mode, String route) throws IOException {
        List<String> actual = run.trace(mode, roost);
        int first = Arrays.mismatch(expected.toArray(), actual.toArray());
        if (first >= 0) {
            report(
                    run.program(),
                    "woven %s and run %s, it differs after %d events%n  plain: %s%n  woven: %s"
                            .formatted(route, mode, first, excerpt(expected, first), excerpt(actual, first)));
        }
    }

    private static List<String> excerpt(List<String> trace, int from) {
        return trace.stream().skip(from).limit(4).toList();
    }

    private void report(Program program, String problem) {
        System.out.println(
                "Seed " + program.seed() + " differs or was refused"); // Maven shows failures only at the end.
        faults.putIfAbsent(program, "Seed " + program.seed() + ": " + problem);
    }

    private void failOnFaults() {
        // Compilers copy a finally for each way out of it, so a nest of them can pass the weaver's limit on size.
        List<Program> tooLarge = faults.keySet().stream()
                .filter(program -> faults.get(program).contains("too large for one method"))
                .limit(2)
                .toList();
        tooLarge.forEach(program -> System.out.println("Too large to weave: seed " + program.seed()));
        tooLarge.forEach(faults::remove);
        faults.keySet().stream()
                .min(Comparator.comparingInt(program -> program.text().length()))
                .ifPresent(shortest -> fail(
                        "%s%nRun the shortest of these alone with -Droost.fuzz.first=%d -Droost.fuzz.count=1%n%s",
                        String.join("\n", faults.values()), shortest.seed(), shortest.source()));
    }

    private static long nextBatch(long seed) {
        return (seed / BATCH + 1) * BATCH;
    }
}
