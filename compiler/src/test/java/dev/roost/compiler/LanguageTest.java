package dev.roost.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.roost.executor.Block;
import dev.roost.executor.Roost;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the cases in the {@code suite} resources by every route. Each public method there is a case. */
class LanguageTest {
    private static final Map<Route, Workspace> BUILDS = new EnumMap<>(Route.class);

    @AutoClose
    private static final Roost RUNTIME = Roost.builder().workers(2).build();

    private interface Check {
        void run(Route route, Method method) throws Throwable;
    }

    @BeforeAll
    static void build(@TempDir Path directory) throws IOException {
        for (Route route : Route.values()) {
            Workspace workspace = new Workspace(directory.resolve(route.name()));
            workspace.copySources("suite");
            route.build(workspace);
            BUILDS.put(route, workspace);
        }
    }

    /** The reference is the unwoven lambda, called on this thread. On a worker, an await that was missed would throw. */
    @TestFactory
    List<DynamicNode> behavesAsTheSameCodeRunSynchronously() throws Exception {
        return cases(List.of("Expressions", "Statements", "Members"), (route, method) -> {
            try (var unwoven = BUILDS.get(route.isEcj() ? Route.ECJ_ON_FIRST_USE : Route.JAVAC_ON_FIRST_USE)
                    .loader()) {
                Method plain =
                        unwoven.loadClass(method.getDeclaringClass().getName()).getMethod(method.getName());
                List<Object> expected = outcome(plain, false);
                assertThat(outcome(method, true)).isEqualTo(expected);
            }
        });
    }

    @TestFactory
    List<DynamicNode> keepsItsPromises() throws Exception {
        return cases(List.of("Cleanup", "Machines", "JavacOnly"), (_, method) -> {
            try {
                method.invoke(method.getDeclaringClass().getConstructor().newInstance());
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private static List<DynamicNode> cases(List<String> classes, Check check) throws Exception {
        List<DynamicNode> nodes = new ArrayList<>();
        for (Route route : Route.values()) {
            ClassLoader loader = BUILDS.get(route).loader();
            for (String name : classes) {
                if (route.isEcj() && name.equals("JavacOnly")) {
                    continue;
                }
                Stream<Method> methods = Arrays.stream(
                                loader.loadClass("suite." + name).getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0)
                        .sorted(Comparator.comparing(Method::getName));
                nodes.add(dynamicContainer(
                        route + " " + name,
                        methods.map(method -> dynamicTest(
                                method.getName(),
                                () -> assertTimeoutPreemptively(
                                        Duration.ofSeconds(60), () -> check.run(route, method))))));
            }
        }
        return nodes;
    }

    /** Returns the value or the failure, and the log. */
    private static List<Object> outcome(Method method, boolean woven) throws ReflectiveOperationException {
        Object script = method.getDeclaringClass().getConstructor().newInstance();
        Block<?> block = (Block<?>) method.invoke(script);
        String result = describe(woven ? () -> RUNTIME.run(block.start()) : block::run);
        return List.of(result, script.getClass().getField("log").get(script));
    }

    private static String describe(Callable<?> work) {
        try {
            return "returned " + work.call();
        } catch (Exception e) {
            return "threw " + e + Arrays.toString(e.getSuppressed());
        }
    }
}
