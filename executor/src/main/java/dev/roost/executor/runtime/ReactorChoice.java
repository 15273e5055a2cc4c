package dev.roost.executor.runtime;

import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Picks the kind of reactor that a runtime uses. */
final class ReactorChoice {
    /** Also looked for by name, because a shaded jar may keep just one of their three service files. */
    private static final List<String> OWN = List.of(
            "dev.roost.reactor.epoll.EpollProvider",
            "dev.roost.reactor.kqueue.KqueueProvider",
            "dev.roost.reactor.nio.NioProvider");

    private final Map<String, ReactorProvider> providers = new LinkedHashMap<>();

    /** Why some providers could not even be created. */
    private final List<Throwable> broken = new ArrayList<>();

    private ReactorChoice() {
        ClassLoader loader = ReactorChoice.class.getClassLoader();
        Iterator<ReactorProvider> services =
                ServiceLoader.load(ReactorProvider.class, loader).iterator();
        for (boolean more = true; more && broken.size() < 100; ) { // the loader need not get past a bad entry
            try {
                more = services.hasNext();
                if (more) {
                    add(services.next());
                }
            } catch (ServiceConfigurationError | LinkageError e) {
                broken.add(e);
            }
        }
        for (String className : OWN) {
            try {
                add(Class.forName(className, true, loader)
                        .asSubclass(ReactorProvider.class)
                        .getConstructor()
                        .newInstance());
            } catch (ReflectiveOperationException | LinkageError _) {
                // The application has left it out.
            }
        }
    }

    private void add(ReactorProvider provider) {
        providers.putIfAbsent(provider.name(), provider);
    }

    /** Returns the provider called {@code name}, or throws with the reason why it cannot be used. */
    static ReactorProvider named(String name) {
        var choice = new ReactorChoice();
        ReactorProvider provider = choice.providers.get(name);
        if (provider == null) {
            throw choice.withBroken(
                    new IllegalArgumentException("There is no reactor called \"" + name + "\". The known ones are "
                            + choice.providers.keySet().stream().sorted().toList() + "."));
        }
        Throwable failure = selfTest(provider);
        if (failure != null) {
            throw new IllegalStateException(
                    "Reactor " + cannotWork(provider, failure) + ". Name none to get the best that does.", failure);
        }
        return provider;
    }

    /** Returns the best provider that works here. If that is second best, it logs one line that says why. */
    static ReactorProvider automatic() {
        var choice = new ReactorChoice();
        List<ReactorProvider> ranked = new ArrayList<>(choice.providers.values());
        ranked.removeIf(provider -> provider.priority() < 0);
        ranked.sort(Comparator.comparingInt(ReactorProvider::priority).reversed());
        var reasons = new StringJoiner("; ");
        for (Throwable failure : choice.broken) {
            reasons.add("a provider cannot be loaded: " + describe(failure));
        }
        for (ReactorProvider provider : ranked) {
            Throwable failure = selfTest(provider);
            if (failure != null) {
                reasons.add(cannotWork(provider, failure));
                continue;
            }
            if (reasons.length() > 0) {
                LoggerFactory.getLogger(ReactorChoice.class).warn("Using reactor {}, as {}", provider.name(), reasons);
            } else if (provider.priority() == 0 && choice.providers.size() > 1) {
                LoggerFactory.getLogger(ReactorChoice.class)
                        .info(
                                "Using reactor {}, as there is no native one for {} on {}",
                                provider.name(),
                                System.getProperty("os.name"),
                                System.getProperty("os.arch"));
            }
            return provider;
        }
        throw new IllegalStateException(
                reasons.length() > 0
                        ? "No reactor works: " + reasons
                        : "No reactor was found. Depend on dev.roost:roost, or at least on dev.roost:roost-reactor-nio.");
    }

    private static @Nullable Throwable selfTest(ReactorProvider provider) {
        try {
            provider.selfTest();
            return null;
        } catch (IOException | RuntimeException | LinkageError e) {
            return e;
        }
    }

    private static String cannotWork(ReactorProvider provider, Throwable failure) {
        return provider.name() + " cannot work here: " + describe(failure);
    }

    /** Returns the root cause on one line. */
    private static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root.toString().lines().findFirst().orElse("");
    }

    private RuntimeException withBroken(RuntimeException failure) {
        broken.forEach(failure::addSuppressed);
        return failure;
    }
}
