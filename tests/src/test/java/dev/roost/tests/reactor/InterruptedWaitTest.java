package dev.roost.tests.reactor;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.executor.Failures;
import dev.roost.executor.Roost;
import dev.roost.io.TcpListener;
import dev.roost.scope.Scope;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no signals")
class InterruptedWaitTest {
    /** The JVM has a handler that does nothing with this signal, so all it does is interrupt a system call. */
    private static final int SIGPIPE = 13;

    /** A wait that began again at each signal would never end, and one that ended at a signal would be short. */
    @ParameterizedTest
    @MethodSource("dev.roost.tests.reactor.Machine#reactors")
    void waitThatSignalsKeepInterruptingEndsOnTime(String reactor) throws Exception {
        try (var roost = Roost.builder().workers(1).reactor(reactor).build();
                var _ = roost.enter();
                var _ = TcpListener.bind(Machine.ANY_PORT);
                var scope = Scope.open()) {
            long worker = roost.run(async(() -> (Long) call("pthread_self", FunctionDescriptor.of(JAVA_LONG))));
            long start = System.nanoTime();
            var waiting = scope.fork(sleep(ofMillis(200)));
            while (!waiting.isDone()) {
                assertThat(call("pthread_kill", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_INT), worker, SIGPIPE))
                        .isEqualTo(0);
                Thread.sleep(10);
            }
            assertThat(System.nanoTime() - start)
                    .isGreaterThanOrEqualTo(ofMillis(200).toNanos());
        }
    }

    @SuppressWarnings("restricted")
    private static Object call(String name, FunctionDescriptor type, Object... arguments) {
        Linker linker = Linker.nativeLinker();
        try {
            return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type)
                    .invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw Failures.rethrow(e);
        }
    }
}
