package dev.roost.compiler.firstuse;

import dev.roost.executor.Failures;
import dev.roost.executor.spi.BlockWeaver;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Weaves each block when it is first started. */
public final class FirstUseWeaver implements BlockWeaver {
    // Keyed by the lambda's class, so that the machine is unloaded with it.
    private final ClassValue<Starter> starters = new ClassValue<>() {
        @Override
        protected Starter computeValue(Class<?> lambda) {
            return new Starter(lambda);
        }
    };

    /** Creates the weaver, as the service loader does. */
    public FirstUseWeaver() {}

    @Override
    public Object start(Serializable block, @Nullable Object argument) {
        try {
            return starters.get(block.getClass()).start(block, argument);
        } catch (Throwable e) {
            throw Failures.rethrow(e);
        }
    }
}
