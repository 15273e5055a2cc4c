package dev.roost.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Waker;

/** Polls one future by hand, so that a test chooses every step of an interleaving. */
public final class Probe<T> implements Waker {
    private final Future<T> future;
    private final Region region = Region.detached(this);
    private volatile boolean woken;

    public Probe(Future<T> future) {
        this.future = future;
    }

    /** Polls the future once, and checks that it waits. */
    public static <T> Probe<T> waiting(Future<T> future) throws Exception {
        var probe = new Probe<>(future);
        probe.assertWaits();
        return probe;
    }

    /** Returns the value of a future that must not wait. */
    public static <T> T now(Future<T> future) throws Exception {
        return new Probe<>(future).value();
    }

    @Override
    public void wake() {
        woken = true;
    }

    public boolean isWoken() {
        return woken;
    }

    public Poll<T> poll() throws Exception {
        woken = false;
        return region.poll(future);
    }

    public void assertWaits() throws Exception {
        assertThat(poll()).isInstanceOf(Poll.Pending.class);
    }

    public T value() throws Exception {
        if (poll() instanceof Poll.Ready<T> ready) {
            return ready.value();
        }
        throw new AssertionError("The future is still waiting");
    }

    /** Checks that the future was woken, and returns its value. */
    public T resume() throws Exception {
        assertThat(woken).as("woken").isTrue();
        return value();
    }

    /** Checks that the future was woken, and returns its failure. */
    public Throwable failure() {
        assertThat(woken).as("woken").isTrue();
        return catchThrowable(this::poll);
    }

    public void cancel() {
        region.cancel();
    }

    /** Drops the future, and checks that it ends at once as cancelled. */
    public void drop() {
        cancel();
        assertThatThrownBy(this::poll).isInstanceOf(Cancelled.class);
    }
}
