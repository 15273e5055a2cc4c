package dev.roost.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.StackFrame;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import dev.roost.executor.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.SessionInfoStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Debuggers and coverage tools on code that was woven at build time. */
class ToolsTest {
    private static final String APP = """
            import dev.roost.executor.*;
            public class App {
                int step = 1;
                public Block<Integer> block(int limit) { return () -> {
                    int sum = 0;
                    for (int i = 0; i < limit; i += step) {
                        Async.yieldNow().await();
                        sum += i;
                    }
                    if (sum > 0) {
                        return sum;
                    }
                    Async.yieldNow().await();
                    return -1;
                }; }
                public static void main(String[] args) throws Exception { new App().block(2).start().await(); }
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void build(@TempDir Path directory) throws IOException {
        workspace = new Workspace(directory);
        workspace.write("App.java", APP);
        Route.JAVAC_AT_BUILD_TIME.build(workspace);
    }

    @Test
    void aBreakpointStopsOnceForEachPassAndShowsLocalsAndThis() throws Exception {
        var launcher = Bootstrap.virtualMachineManager().defaultConnector();
        var arguments = launcher.defaultArguments();
        arguments.get("options").setValue("-cp \"" + Workspace.join(workspace.classes(), Workspace.RUNTIME) + '"');
        arguments.get("main").setValue("App");
        VirtualMachine vm = launcher.launch(arguments);
        try {
            assertThat(stopsAt(vm, 7, 8))
                    .containsExactly(
                            "7 App {i=0, limit=2, sum=0}",
                            "8 App {i=0, limit=2, sum=0}",
                            "7 App {i=1, limit=2, sum=0}",
                            "8 App {i=1, limit=2, sum=0}");
        } finally {
            vm.process().destroyForcibly();
        }
    }

    @Test
    void jacocoReportsTheLinesThatRanAndNoGeneratedClass() throws Exception {
        var runtime = new LoggerRuntime();
        var data = new RuntimeData();
        Workspace instrumented = new Workspace(workspace.root().resolve("instrumented"));
        Files.createDirectories(instrumented.classes());
        for (Path file : Workspace.files(workspace.classes())) {
            byte[] probed = new Instrumenter(runtime).instrument(Files.readAllBytes(file), file.toString());
            Files.write(instrumented.classes().resolve(file.getFileName()), probed);
        }
        runtime.startup(data);
        try (var loader = instrumented.loader()) {
            Class<?> app = loader.loadClass("App");
            var block = (Block<?>) app.getMethod("block", int.class)
                    .invoke(app.getConstructor().newInstance(), 2);
            assertThat(block.start().await()).isEqualTo(1);
        } finally {
            runtime.shutdown();
        }

        var executions = new ExecutionDataStore();
        data.collect(executions, new SessionInfoStore(), false);
        var coverage = new CoverageBuilder();
        new Analyzer(executions, coverage).analyzeAll(workspace.classes().toFile());
        List<IClassCoverage> withCode = coverage.getClasses().stream()
                .filter(IClassCoverage::containsCode)
                .toList();
        assertThat(withCode).extracting(IClassCoverage::getName).containsExactly("App");
        IClassCoverage app = withCode.getFirst();
        assertThat(IntStream.rangeClosed(5, 14)
                        .filter(line ->
                                app.getLine(line).getInstructionCounter().getCoveredCount() > 0))
                .containsExactly(5, 6, 7, 8, 10, 11);
        assertThat(IntStream.rangeClosed(5, 14).filter(line -> app.getLine(line).getStatus() == ICounter.NOT_COVERED))
                .containsExactly(13, 14);
    }

    /** Runs the program to its end with a breakpoint at every location of {@code lines}, and describes each stop. */
    private static List<String> stopsAt(VirtualMachine vm, int... lines) throws Exception {
        var prepared = vm.eventRequestManager().createClassPrepareRequest();
        prepared.addClassFilter("App");
        prepared.enable();
        List<String> stops = new ArrayList<>();
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent loaded) {
                    for (int line : lines) {
                        loaded.referenceType()
                                .locationsOfLine(line)
                                .forEach(location -> vm.eventRequestManager()
                                        .createBreakpointRequest(location)
                                        .enable());
                    }
                } else if (event instanceof BreakpointEvent stop) {
                    StackFrame frame = stop.thread().frame(0);
                    Map<String, Object> locals = new TreeMap<>();
                    frame.getValues(frame.visibleVariables())
                            .forEach((local, value) -> locals.put(local.name(), value));
                    stops.add(stop.location().lineNumber() + " "
                            + frame.thisObject().type().name() + " " + locals);
                } else if (event instanceof VMDisconnectEvent) {
                    return stops;
                }
            }
            events.resume();
        }
    }
}
