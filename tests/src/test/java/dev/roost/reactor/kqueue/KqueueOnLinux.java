package dev.roost.reactor.kqueue;

import dev.roost.reactor.posix.EventQueue;
import dev.roost.reactor.posix.Platform;
import dev.roost.reactor.posix.PosixProvider;
import java.io.IOException;
import java.util.function.ToIntFunction;
import jnr.ffi.LibraryLoader;

/** The real kqueue reactor, on something that gives Linux a {@code kevent}. */
public final class KqueueOnLinux extends PosixProvider {
    private final KqueueCalls calls;
    private final ToIntFunction<KqueueAbi> abi;

    private KqueueOnLinux(KqueueCalls calls, ToIntFunction<KqueueAbi> abi) {
        this.calls = calls;
        this.abi = abi;
    }

    /** Runs the reactor with the tables of {@code believed}, on a stand-in for {@code imitated}. */
    public static KqueueOnLinux standIn(Platform believed, Platform imitated) {
        return new KqueueOnLinux(new KeventStandIn(imitated), row -> row.on(believed));
    }

    /** Runs the reactor on libkqueue, which has the struct of macOS and the user filter of FreeBSD. */
    public static KqueueOnLinux library(String path) {
        return new KqueueOnLinux(
                LibraryLoader.create(KqueueCalls.class).failImmediately().load(path),
                row -> row.on(row == KqueueAbi.EVFILT_USER ? Platform.FREEBSD : Platform.MACOS));
    }

    @Override
    public String name() {
        return "kqueue";
    }

    @Override
    protected boolean runsOn(Platform platform) {
        return platform.isLinux();
    }

    @Override
    protected EventQueue openQueue(Platform platform) throws IOException {
        return new Kqueue(calls, abi);
    }
}
