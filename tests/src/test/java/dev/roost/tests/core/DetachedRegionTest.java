package dev.roost.tests.core;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.timeLeft;
import static dev.roost.tests.core.Probes.FOREVER;
import static dev.roost.tests.core.Probes.SOON;
import static dev.roost.tests.core.Probes.isCancelled;
import static dev.roost.tests.core.Probes.never;
import static dev.roost.tests.core.Probes.thrownBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Cancelled;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Region;
import dev.roost.executor.Waker;
import dev.roost.scope.Scope;
import dev.roost.scope.TaskLocal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** A region that successive owners poll. */
class DetachedRegionTest extends OnTwoWorkers {
    private volatile Waker owner = () -> {};

    private Region detached() {
        return Region.detached(() -> owner.wake());
    }

    /** Drives {@code future} while it is awaited, and leaves it where it is when dropped. */
    private <T> Future<T> driving(Region region, Future<T> future) {
        return cx -> {
            owner = cx.waker();
            return region.poll(future);
        };
    }

    @Test
    void itsFutureOutlastsOneOwnersCancellationAndAnotherFinishesIt() throws Exception {
        Region region = detached();
        Future<Boolean> producer = async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(gate.opened()).await();
                return isCancelled().await();
            }
        });
        assertThatThrownBy(() -> roost.run(driving(region, producer).timeout(SOON)))
                .isInstanceOf(TimeoutException.class);
        gate.open();
        assertThat(driving(region, producer).await()).isFalse();
        assertThat(region.wasCancelled()).isFalse();
    }

    @Test
    void cancellingItDropsItsFutureAndItsScopes() throws Exception {
        Region region = detached();
        Future<Void> producer = async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(untilDropped("cleaned"));
                scope.fork(() -> region.cancel());
                never().await();
            }
        });
        assertThat(roost.run(thrownBy(driving(region, producer)))).isInstanceOf(Cancelled.class);
        assertThat(events).containsExactly("cleaned");
        assertThat(region.wasCancelled()).isTrue();
    }

    @Test
    void itClosesAScopeThatItsFutureLeavesOpen() throws Exception {
        roost.run(driving(detached(), async(() -> {
            Scope.supervised(events::add).fork(untilDropped("cleaned"));
        })));
        assertThat(events).containsExactly("cleaned");
    }

    @Test
    void itHasItsCreatorsBindingsAndNoneOfItsOwnersDeadlines() throws Exception {
        var local = new TaskLocal<String>();
        Region region = local.call("creator", this::detached);
        Future<List<Optional<?>>> seen = async(() -> List.of(local.get(), timeLeft()));
        assertThat(local.with("owner", driving(region, seen)).timeout(FOREVER).await())
                .containsExactly(Optional.of("creator"), Optional.empty());
    }

    @Test
    void closingTheRuntimeEndsTheTasksOfOneThatNobodyPolls() throws Exception {
        Poll<Void> poll = detached().poll(async(() -> {
            try (var scope = Scope.open()) {
                scope.fork(untilDropped("cleaned")).await();
            }
        }));
        assertThat(poll).isInstanceOf(Poll.Pending.class);
        roost.close();
        assertThat(events).containsExactly("cleaned");
    }
}
