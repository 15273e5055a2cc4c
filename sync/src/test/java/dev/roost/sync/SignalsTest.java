package dev.roost.sync;

import static dev.roost.sync.Probe.now;
import static dev.roost.sync.Probe.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class SignalsTest {
    @Test
    void anEventReleasesThoseWhoWaitedEvenIfItIsResetAtOnce() throws Exception {
        var event = new Event();
        var early = List.of(waiting(event.whenSet()), waiting(event.whenSet()));
        waiting(event.whenSet()).drop();
        event.set();
        now(event.whenSet());
        event.reset();

        for (var waiter : early) {
            waiter.resume();
        }
        assertThat(event.isSet()).isFalse();
        waiting(event.whenSet());
    }

    @Test
    void aPromiseKeepsItsFirstResultForEveryone() throws Exception {
        var promise = new Promise<String>();
        var early = waiting(promise.result());
        assertThat(promise.isDone()).isFalse();
        assertThat(promise.complete(null)).isTrue();
        assertThat(promise.complete("late")).isFalse();
        assertThat(promise.fail(new IOException())).isFalse();

        assertThat(early.resume()).isNull();
        assertThat(now(promise.result())).isNull();
    }

    @Test
    void aFailedPromiseThrowsTheFailureItself() throws Exception {
        var promise = new Promise<String>();
        var early = waiting(promise.result());
        var failure = new IOException();
        promise.fail(failure);
        assertThat(early.failure()).isSameAs(failure);
        assertThatThrownBy(() -> now(promise.result())).isSameAs(failure);
    }

    @Test
    void somebodyElsesCancellationReachesAwaitersAsAnOrdinaryException() {
        var dropped = new Probe<>(Async.yieldNow());
        dropped.cancel();
        var promise = new Promise<String>();
        promise.fail(catchThrowable(dropped::poll));
        assertThatThrownBy(() -> now(promise.result())).isInstanceOf(CancellationException.class);
    }

    @Test
    void aSharedValueIsNotReleasedByOneAwaiterThatHasNoUseForIt() throws Exception {
        var mutex = new Mutex();
        var promise = new Promise<Permit>();
        promise.complete(mutex.tryLock());
        Future<Permit> failing = _ -> {
            throw new IOException();
        };
        assertThatThrownBy(() -> now(Async.both(promise.result(), failing))).isInstanceOf(IOException.class);
        assertThat(mutex.isLocked()).isTrue();
    }

    @Test
    void everySubscriberGetsWhatWasSentAfterItSubscribed() throws Exception {
        var broadcast = new Broadcast<String>(4);
        broadcast.send("unheard");
        var subscriptions = List.of(broadcast.subscribe(), broadcast.subscribe());
        var dropped = waiting(subscriptions.getFirst().receive());
        broadcast.send("a");
        dropped.drop();
        broadcast.send("b");
        broadcast.close();

        for (var subscription : subscriptions) {
            assertThat(now(subscription.receive())).isEqualTo("a");
            assertThat(now(subscription.receive())).isEqualTo("b");
            assertThat(now(subscription.receiveOrNull())).isNull();
        }
        assertThatThrownBy(() -> broadcast.send("c")).isInstanceOf(ChannelClosedException.class);
    }

    @Test
    void aSlowSubscriberIsToldWhatItMissedAndGoesOn() throws Exception {
        var broadcast = new Broadcast<Integer>(2);
        var slow = broadcast.subscribe();
        var fast = broadcast.subscribe();
        for (int i = 0; i < 5; i++) {
            var receive = waiting(fast.receive());
            broadcast.send(i);
            assertThat(receive.resume()).isEqualTo(i);
        }
        assertThatThrownBy(() -> now(slow.receive()))
                .isInstanceOfSatisfying(
                        LaggedException.class, e -> assertThat(e.missed()).isEqualTo(3));
        assertThat(now(slow.receive())).isEqualTo(3);
        assertThat(now(slow.receive())).isEqualTo(4);

        var last = waiting(slow.receiveOrNull());
        broadcast.close(new IOException());
        assertThat(last.failure()).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aBroadcastNeedsACapacity() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Broadcast<>(0));
    }
}
