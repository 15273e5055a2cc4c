package dev.roost.executor.runtime;

import dev.roost.executor.scheduler.Scheduler;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A runtime's reactors, one for each worker, all opened when the first socket needs one. */
final class Reactors {
    private final Scheduler scheduler;
    private final @Nullable String name;
    private @Nullable ReactorProvider provider; // guarded by this
    private boolean closed; // guarded by this
    private volatile List<Reactor> open = List.of();
    private int turn; // racy on purpose: a lost update only repeats a turn

    Reactors(Scheduler scheduler, @Nullable String name, @Nullable ReactorProvider chosen) {
        this.name = name;
        this.scheduler = scheduler;
        this.provider = chosen;
    }

    synchronized ReactorProvider provider() {
        if (provider == null) {
            provider = name != null ? ReactorChoice.named(name) : ReactorChoice.automatic();
        }
        return provider;
    }

    Reactor next() throws IOException {
        List<Reactor> reactors = open;
        if (reactors.isEmpty()) {
            reactors = openAll();
        }
        return reactors.get(Math.floorMod(turn++, reactors.size()));
    }

    long socketCount() {
        return open.stream().mapToLong(Reactor::socketCount).sum();
    }

    /** Call once the workers have stopped. */
    synchronized void close() {
        closed = true;
        List<Reactor> reactors = open;
        open = List.of();
        reactors.forEach(Reactor::close);
    }

    private synchronized List<Reactor> openAll() throws IOException {
        if (closed) {
            throw Scheduler.closed();
        }
        if (open.isEmpty()) {
            List<Reactor> reactors = new ArrayList<>();
            try {
                while (reactors.size() < scheduler.size()) {
                    reactors.add(provider().open());
                }
            } catch (IOException e) {
                reactors.forEach(Reactor::close);
                throw new IOException("Cannot open a reactor: " + e.getMessage(), e);
            }
            scheduler.attach(reactors);
            open = List.copyOf(reactors);
        }
        return open;
    }
}
