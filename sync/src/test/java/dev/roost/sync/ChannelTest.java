package dev.roost.sync;

import static dev.roost.sync.Probe.now;
import static dev.roost.sync.Probe.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.executor.Region;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelTest {
    @Test
    void aFullChannelMakesSendersWaitInOrder() throws Exception {
        Channel<Integer> channel = Channel.bounded(1);
        now(channel.send(1));
        var second = waiting(channel.send(2));
        var third = waiting(channel.send(3));
        assertThat(channel.trySend(4)).isFalse();

        assertThat(now(channel.receive())).isEqualTo(1);
        third.assertWaits();
        second.resume();
        assertThat(channel.tryReceive()).isEqualTo(2);
        third.resume();
        assertThat(channel.tryReceive()).isEqualTo(3);
        assertThat(channel.tryReceive()).isNull();
    }

    @Test
    void anUnboundedChannelNeverMakesSendersWait() throws Exception {
        Channel<Integer> channel = Channel.unbounded();
        for (int i = 0; i < 10_000; i++) {
            now(channel.send(i));
        }
        assertThat(channel.size()).isEqualTo(10_000);
        for (int i = 0; i < 10_000; i++) {
            assertThat(channel.tryReceive()).isEqualTo(i);
        }
    }

    @Test
    void aRendezvousSendEndsOnlyOnceAReceiverHasTheItem() throws Exception {
        Channel<String> channel = Channel.rendezvous();
        var quitter = waiting(channel.receive());
        var send = waiting(channel.send("a"));
        quitter.drop();
        send.assertWaits();

        assertThat(now(channel.receive())).isEqualTo("a");
        send.resume();
    }

    @Test
    void aRendezvousSendThatWasTakenCompletesEvenIfDropped() throws Exception {
        Channel<String> channel = Channel.rendezvous();
        var send = waiting(channel.send("a"));
        send.cancel();
        assertThat(channel.tryReceive()).isEqualTo("a");
        channel.close();
        assertThat(send.resume()).isNull();
    }

    @Test
    void trySendOnARendezvousNeedsAWaitingReceiver() throws Exception {
        Channel<String> channel = Channel.rendezvous();
        assertThat(channel.trySend("a")).isFalse();
        var receive = waiting(channel.receive());
        assertThat(channel.trySend("b")).isTrue();
        assertThat(channel.trySend("c")).isFalse();
        receive.drop();
        assertThat(channel.tryReceive()).isEqualTo("b");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8})
    void aReceiverThatIsChosenAndThenDroppedPassesOnItsTurn(int capacity) throws Exception {
        Channel<String> channel = Channel.bounded(capacity);
        var chosen = waiting(channel.receive());
        var next = waiting(channel.receive());
        new Probe<>(channel.send("a")).poll();
        assertThat(chosen.isWoken()).isTrue();
        assertThat(next.isWoken()).isFalse();

        chosen.drop();
        assertThat(next.resume()).isEqualTo("a");
    }

    @Test
    void aSenderThatIsChosenAndThenDroppedSendsNothingAndPassesOnItsTurn() throws Exception {
        Channel<String> channel = Channel.bounded(1);
        channel.trySend("a");
        var chosen = waiting(channel.send("b"));
        var next = waiting(channel.send("c"));
        channel.tryReceive();

        chosen.drop();
        next.resume();
        assertThat(channel.tryReceive()).isEqualTo("c");
    }

    @Test
    void aBurstReachesEveryWaitingReceiver() throws Exception {
        Channel<Integer> channel = Channel.unbounded();
        var receivers = List.of(waiting(channel.receive()), waiting(channel.receive()), waiting(channel.receive()));
        List.of(0, 1, 2).forEach(channel::trySend);
        for (int i = 0; i < 3; i++) {
            assertThat(receivers.get(i).resume()).isEqualTo(i);
        }
    }

    @Test
    void aBusySenderCannotStarveOneThatWaits() throws Exception {
        Channel<String> channel = Channel.bounded(1);
        channel.trySend("busy");
        var patient = waiting(channel.send("patient"));
        int overtakes = -1;
        do {
            channel.tryReceive();
            overtakes++;
        } while (channel.trySend("busy"));

        assertThat(overtakes).isEqualTo(Line.MAX_OVERTAKES);
        patient.resume();
        assertThat(channel.tryReceive()).isEqualTo("patient");
    }

    @Test
    void aCancelledOperationHasNoEffectEvenIfItIsReady() {
        Channel<String> channel = Channel.bounded(2);
        channel.trySend("a");
        new Probe<>(channel.receive()).drop();
        new Probe<>(channel.send("b")).drop();
        assertThat(channel.size()).isEqualTo(1);
    }

    @Test
    void aReceiveThatLosesARaceTakesNothing() throws Exception {
        Channel<String> first = Channel.bounded(1);
        Channel<String> second = Channel.bounded(1);
        var race = waiting(Async.race(first.receive(), second.receive()));
        second.trySend("b");
        first.trySend("a");
        assertThat(race.resume()).isEqualTo("a");
        assertThat(second.tryReceive()).isEqualTo("b");
    }

    @Test
    void itemsSurviveClosingAndWaitingSendersFail() throws Exception {
        Channel<String> channel = Channel.bounded(1);
        channel.trySend("a");
        var send = waiting(channel.send("b"));
        channel.close();

        assertThat(channel.isClosed()).isTrue();
        assertThat(send.failure()).isInstanceOf(ChannelClosedException.class);
        assertThatThrownBy(() -> channel.trySend("c")).isInstanceOf(ChannelClosedException.class);
        assertThat(now(channel.receive())).isEqualTo("a");
        assertThat(now(channel.receiveOrNull())).isNull();
        assertThatThrownBy(() -> now(channel.receive()))
                .isInstanceOf(ChannelClosedException.class)
                .hasNoCause();
    }

    @Test
    void theFirstCauseReachesEveryReceiver() throws Exception {
        Channel<String> channel = Channel.rendezvous();
        var receivers = List.of(waiting(channel.receive()), waiting(channel.receiveOrNull()));
        var cause = new IOException("upstream");
        channel.close(cause);
        channel.close(new IOException("later"));
        for (var receiver : receivers) {
            assertThat(receiver.failure())
                    .isInstanceOf(ChannelClosedException.class)
                    .cause()
                    .isSameAs(cause);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void cancelledSendersLeaveNothingBehindOnAChannelThatNobodyReads(int capacity) throws Exception {
        Channel<Object> channel = Channel.bounded(capacity);
        channel.trySend("full");
        var stays = waiting(channel.send("stays"));
        List<WeakReference<Object>> items = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            items.add(sendAndDrop(channel));
        }
        await().until(() -> {
            System.gc();
            return items.stream().allMatch(item -> item.refersTo(null));
        });
        stays.drop();
    }

    private static WeakReference<Object> sendAndDrop(Channel<Object> channel) throws Exception {
        var item = new Object();
        waiting(channel.send(item)).drop();
        return new WeakReference<>(item);
    }

    @Test
    void aWakerThatThrowsFailsNeitherTheSenderNorOtherWaiters() throws Exception {
        Channel<String> channel = Channel.bounded(1);
        Region.detached(() -> {
                    throw new IllegalStateException("expected by the test");
                })
                .poll(channel.receive());
        var healthy = waiting(channel.receive());
        assertThat(channel.trySend("a")).isTrue();
        channel.close();
        assertThat(healthy.resume()).isEqualTo("a");
    }

    @Test
    void anOperationRunsOnce() throws Exception {
        Channel<String> channel = Channel.unbounded();
        Future<Void> send = channel.send("a");
        send.await();
        assertThatIllegalStateException().isThrownBy(send::await);
        assertThat(channel.size()).isEqualTo(1);
    }

    @Test
    void badArgumentsAreRefusedAtTheCall() {
        Channel<String> channel = Channel.bounded(Integer.MAX_VALUE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Channel.bounded(-1))
                .withMessageContaining("unbounded()");
        assertThatNullPointerException().isThrownBy(() -> new Probe<>(channel.send(null)));
        assertThatNullPointerException().isThrownBy(() -> channel.trySend(null));
        assertThatNullPointerException().isThrownBy(() -> channel.close(null));
        assertThat(channel.trySend("still works")).isTrue();
    }
}
