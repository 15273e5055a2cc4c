package dev.roost.testkit;

import dev.roost.executor.Roost;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The operating system's sockets. It remembers the reactors that it opens, to count their sockets. */
final class RealNetwork implements Sockets {
    private final Supplier<ReactorProvider> provider;
    private final List<Reactor> reactors = new CopyOnWriteArrayList<>();

    RealNetwork(Supplier<ReactorProvider> provider) {
        this.provider = provider;
    }

    /** Returns the reactors on the class path. */
    static Stream<ReactorProvider> providers() {
        return ServiceLoader.load(ReactorProvider.class).stream().map(ServiceLoader.Provider::get);
    }

    /** Returns the provider that a runtime would choose. */
    static ReactorProvider usual() {
        return Usual.PROVIDER;
    }

    private static final class Usual {
        // Never started, so there is nothing to close, and a task may be the first to ask.
        private static final String NAME = Roost.builder().workers(1).build().reactorName();
        static final ReactorProvider PROVIDER =
                providers().filter(it -> it.name().equals(NAME)).findFirst().orElseThrow();
    }

    @Override
    public String name() {
        return provider.get().name();
    }

    @Override
    public Reactor open() throws IOException {
        Reactor reactor = provider.get().open();
        reactors.add(reactor);
        return reactor;
    }

    @Override
    public Optional<String> describeOpen() {
        int open = count();
        return open == 0 ? Optional.empty() : Optional.of(open + " on " + name());
    }

    private int count() {
        return reactors.stream().mapToInt(Reactor::socketCount).sum();
    }

    @Override
    public boolean mayHearFromOutside() {
        return count() > 0;
    }

    @Override
    public long nextEvent() {
        return Long.MAX_VALUE;
    }
}
