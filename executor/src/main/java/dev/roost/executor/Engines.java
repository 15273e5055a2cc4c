package dev.roost.executor;

import java.util.ServiceLoader;

/** Finds the {@link Engine}, so that this package need not depend on the one that implements it. */
final class Engines {
    static final Engine INSTANCE = ServiceLoader.load(Engine.class, Engine.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(
                    "Roost's META-INF/services files are missing. Keep them when you repackage its jars."));

    private Engines() {}
}
