package dev.roost.executor;

import dev.roost.executor.spi.BlockWeaver;
import java.io.Serializable;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Starts blocks that were not woven at build time. This class is not even loaded unless there is one. */
final class Unwoven {
    private static final String BUILD_TIME = "add dev.roost:roost-compiler to the annotation processor path, or"
            + " compile with -proc:full (in Maven, the property maven.compiler.proc=full)";

    // Set once, under this class's monitor. A static initialiser would remember a passing failure, such as a lack of
    // descriptors, for good.
    private static volatile @Nullable BlockWeaver found;

    private Unwoven() {}

    @SuppressWarnings("unchecked")
    static <T extends @Nullable Object> Future<T> start(Serializable block, @Nullable Object argument) {
        BlockWeaver known = found;
        BlockWeaver weaver = known != null ? known : findWeaver();
        if (weaver == null) {
            throw new IllegalStateException(
                    "The async block " + block.getClass().getName() + " was not woven at build"
                            + " time, and dev.roost:roost-compiler is not here to weave it now. Add that as a run-time dependency."
                            + " Or, to weave at build time, " + BUILD_TIME + ".");
        }
        return (Future<T>) weaver.start(block, argument);
    }

    private static synchronized @Nullable BlockWeaver findWeaver() {
        if (found != null) {
            return found;
        }
        BlockWeaver weaver = ServiceLoader.load(BlockWeaver.class, Unwoven.class.getClassLoader())
                .findFirst()
                .orElse(null);
        if (weaver != null) {
            found = weaver;
            LoggerFactory.getLogger(Unwoven.class)
                    .info(
                            "Weaving async blocks on first use. For a faster start, breakpoints and coverage, {}.",
                            BUILD_TIME);
        }
        return weaver;
    }
}
