package dev.roost.reactor.posix;

import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;

/** Provides a reactor that makes socket calls itself, around an {@link EventQueue}. */
public abstract class PosixProvider implements ReactorProvider {
    /** Creates the provider, and loads nothing. */
    protected PosixProvider() {}

    /** Tells whether {@code platform} has this kind of queue. */
    protected abstract boolean runsOn(Platform platform);

    /** Opens a queue on a platform that has it. */
    protected abstract EventQueue openQueue(Platform platform) throws IOException;

    @Override
    public final int priority() {
        Platform platform = Platform.current();
        return platform != null && runsOn(platform) ? 100 : -1;
    }

    @Override
    public final Reactor open() throws IOException {
        return new PosixReactor(openQueue());
    }

    @Override
    public final void selfTest() throws IOException {
        try (EventQueue queue = openQueue()) {
            SelfTest.run(queue);
        }
    }

    private EventQueue openQueue() throws IOException {
        Platform platform = Platform.current();
        if (platform == null || !runsOn(platform)) {
            throw new IOException(
                    "it is not made for " + System.getProperty("os.name") + " on " + System.getProperty("os.arch"));
        }
        return openQueue(platform);
    }
}
