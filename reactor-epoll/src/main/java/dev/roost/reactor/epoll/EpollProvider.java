package dev.roost.reactor.epoll;

import dev.roost.reactor.posix.EventQueue;
import dev.roost.reactor.posix.Platform;
import dev.roost.reactor.posix.PosixProvider;
import java.io.IOException;

/** Provides the reactor named {@code "epoll"}, for Linux on x86-64 and 64-bit Arm. */
public final class EpollProvider extends PosixProvider {
    /** Creates the provider, and loads nothing. */
    public EpollProvider() {}

    @Override
    public String name() {
        return "epoll";
    }

    @Override
    protected boolean runsOn(Platform platform) {
        return platform.isLinux();
    }

    @Override
    protected EventQueue openQueue(Platform platform) throws IOException {
        return new EpollQueue(platform);
    }
}
