package dev.roost.reactor.kqueue;

import dev.roost.reactor.posix.EventQueue;
import dev.roost.reactor.posix.Native;
import dev.roost.reactor.posix.Platform;
import dev.roost.reactor.posix.PosixProvider;
import java.io.IOException;

/** Provides the reactor named {@code "kqueue"}, for macOS and FreeBSD on x86-64 and 64-bit Arm. */
public final class KqueueProvider extends PosixProvider {
    /** Creates the provider, and loads nothing. */
    public KqueueProvider() {}

    private static final class Library {
        static final KqueueCalls CALLS = Native.bind(KqueueCalls.class);
    }

    @Override
    public String name() {
        return "kqueue";
    }

    @Override
    protected boolean runsOn(Platform platform) {
        return !platform.isLinux();
    }

    @Override
    protected EventQueue openQueue(Platform platform) throws IOException {
        return new Kqueue(Library.CALLS, row -> row.on(platform));
    }
}
