package dev.roost.reactor.nio;

import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;
import java.nio.channels.Selector;

/** Provides the reactor named {@code "nio"}, which runs on a {@link Selector}. */
public final class NioProvider implements ReactorProvider {
    /** Creates the provider. */
    public NioProvider() {}

    @Override
    public String name() {
        return "nio";
    }

    @Override
    public int priority() {
        return 0;
    }

    @Override
    public Reactor open() throws IOException {
        return new NioReactor(Selector.open());
    }
}
