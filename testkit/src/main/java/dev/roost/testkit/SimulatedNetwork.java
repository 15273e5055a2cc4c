package dev.roost.testkit;

import dev.roost.executor.spi.Reactor;
import dev.roost.testkit.net.Fabric;
import java.util.Optional;

/** Sockets that exist only in memory. */
record SimulatedNetwork(Fabric fabric) implements Sockets {
    @Override
    public String name() {
        return "simulated";
    }

    @Override
    public Reactor open() {
        return fabric.newReactor();
    }

    @Override
    public Optional<String> describeOpen() {
        return Optional.of(String.join(", ", fabric.describeSockets())).filter(list -> !list.isEmpty());
    }

    @Override
    public boolean mayHearFromOutside() {
        return false;
    }

    @Override
    public long nextEvent() {
        return fabric.nextArrival();
    }
}
