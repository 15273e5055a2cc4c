package dev.roost.executor.runtime;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Roost;
import dev.roost.executor.scheduler.Scheduler;
import dev.roost.executor.spi.Clock;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.executor.spi.TaskOrder;
import org.jspecify.annotations.Nullable;

/** The implementation of {@link Roost.Builder}. */
final class RuntimeBuilder implements Roost.Builder {
    private static final String REACTOR_PROPERTY = "roost.reactor";

    private int workers = Runtime.getRuntime().availableProcessors();
    private @Nullable String reactorName = System.getProperty(REACTOR_PROPERTY);
    private @Nullable ReactorProvider reactor;
    private Clock clock = Clock.SYSTEM;
    private @Nullable TaskOrder order;

    @Override
    public Roost.Builder workers(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A runtime needs at least one worker, not " + count);
        }
        workers = count;
        return this;
    }

    @Override
    public Roost.Builder reactor(String name) {
        reactorName = requireNonNull(name, "name");
        reactor = null;
        return this;
    }

    @Override
    public Roost.Builder reactor(ReactorProvider provider) {
        reactor = requireNonNull(provider, "provider");
        reactorName = null;
        return this;
    }

    @Override
    public Roost.Builder clock(Clock clock) {
        this.clock = requireNonNull(clock, "clock");
        return this;
    }

    @Override
    public Roost.Builder order(TaskOrder order) {
        this.order = requireNonNull(order, "order");
        return this;
    }

    @Override
    public Roost build() {
        if (order != null && workers > 1) {
            throw new IllegalStateException("A task order decides for one worker. Add workers(1).");
        }
        LocalRuntime runtime = build(false);
        if (reactorName != null) {
            runtime.reactorName(); // an explicit choice that cannot work fails here
        }
        return runtime;
    }

    LocalRuntime buildShared() {
        return build(true);
    }

    private LocalRuntime build(boolean shared) {
        Scheduler scheduler = new Scheduler(workers, clock, order);
        return new LocalRuntime(scheduler, clock, new Reactors(scheduler, reactorName, reactor), shared);
    }
}
