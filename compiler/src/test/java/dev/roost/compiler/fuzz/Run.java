package dev.roost.compiler.fuzz;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a compiled program in a class loader of its own, so that its statics and their initialisers start afresh. */
record Run(Program program, Path classes) {
    private static final int RUNAWAY = 100_000;

    /** Returns all that the program observed, ending with its result or its failure. */
    List<String> trace(Probe.Mode mode, Roost roost) throws IOException {
        var probe = new Probe(mode, program.seed());
        try (var loader = loader()) {
            try {
                var block = (Future<?>) loader.loadClass(program.packageName() + ".Main")
                        .getMethod("start", Probe.class)
                        .invoke(null, probe);
                probe.seen(mode == Probe.Mode.PLAIN ? block.await() : roost.run(bounded(block, probe)));
            } catch (InvocationTargetException e) {
                probe.seen(e.getCause());
            } catch (Exception | Error e) {
                probe.seen(e);
            }
        }
        return probe.trace();
    }

    long fileCount() throws IOException {
        try (Stream<Path> files = Files.list(classes.resolve(program.packageName()))) {
            return files.count();
        }
    }

    private URLClassLoader loader() throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Run.class.getClassLoader());
    }

    // A fault in a loop's counter must end as a difference with a seed, not as a test that hangs.
    private static <T> Future<T> bounded(Future<T> block, Probe probe) {
        return cx -> probe.trace().size() > RUNAWAY ? Poll.ready(null) : block.poll(cx);
    }
}
