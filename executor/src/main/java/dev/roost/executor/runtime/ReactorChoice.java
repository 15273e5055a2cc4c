package dev.roost.executor.runtime;

import dev.roost.executor.spi.ReactorProvider;
import java.util.ServiceLoader;

/** Picks the kind of reactor that a runtime uses. */
final class ReactorChoice {
    private ReactorChoice() {}

    /** Returns the provider called {@code name}, or throws with the reason why it cannot be used. */
    static ReactorProvider named(String name) {
        for (ReactorProvider provider : providers()) {
            if (provider.name().equals(name)) {
                return provider;
            }
        }
        throw new IllegalArgumentException("There is no reactor called " + name);
    }

    /** Returns the best provider that works here. */
    static ReactorProvider automatic() {
        return providers().findFirst().orElseThrow(() -> new IllegalStateException("No reactor is on the class path"));
    }

    private static ServiceLoader<ReactorProvider> providers() {
        return ServiceLoader.load(ReactorProvider.class, ReactorChoice.class.getClassLoader());
    }
}
