package dev.roost.sync;

import static dev.roost.sync.Probe.now;
import static dev.roost.sync.Probe.waiting;
import static dev.roost.sync.Select.onDone;
import static dev.roost.sync.Select.onReceive;
import static dev.roost.sync.Select.onReceiveOrNull;
import static dev.roost.sync.Select.onResult;
import static dev.roost.sync.Select.onSend;
import static dev.roost.sync.Select.onSet;
import static dev.roost.sync.Select.onTimeout;
import static dev.roost.sync.Select.select;
import static dev.roost.sync.Select.selectInOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Async;
import dev.roost.executor.Poll;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelectTest {
    private final Channel<String> a = Channel.bounded(1);
    private final Channel<String> b = Channel.bounded(1);
    private final Channel<String> meeting = Channel.rendezvous();

    @Test
    void itCommitsOneClauseAndPassesOnItsOtherTurns() throws Exception {
        var select = waiting(selectInOrder(onReceive(a, x -> x), onReceive(b, x -> x)));
        var behind = waiting(b.receive());
        b.trySend("b");
        a.trySend("a");
        assertThat(select.resume()).isEqualTo("a");
        assertThat(behind.resume()).isEqualTo("b");
    }

    @Test
    void aSendThatIsNotChosenSendsNothing() throws Exception {
        assertThat(now(selectInOrder(onSend(a, "x", () -> 1), onSend(b, "y", () -> 2))))
                .isEqualTo(1);
        assertThat(a.tryReceive()).isEqualTo("x");
        assertThat(b.size()).isZero();
    }

    @Test
    void aDroppedSelectCommitsNothing() throws Exception {
        var select = waiting(select(
                onReceive(a, x -> x), onSend(meeting, "m", () -> "sent"), onTimeout(Duration.ofDays(1), () -> "")));
        a.trySend("a");
        select.drop();
        assertThat(a.tryReceive()).isEqualTo("a");
        assertThat(meeting.tryReceive()).isNull();
    }

    @Test
    void readyClausesShareTheTurnsInAnOrderThatCanBeReplayed() throws Exception {
        List<Integer> choices = chooseAmongThree();
        for (int clause = 0; clause < 3; clause++) {
            assertThat(Collections.frequency(choices, clause)).isBetween(800, 1200);
        }
        assertThat(chooseAmongThree()).isEqualTo(choices);
    }

    private static List<Integer> chooseAmongThree() throws Exception {
        List<Select.Clause<Integer>> clauses = List.of(0, 1, 2).stream()
                .map(i -> onSend(Channel.<Integer>unbounded(), i, () -> i))
                .toList();
        List<Integer> choices = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            choices.add(now(select(clauses)));
        }
        return choices;
    }

    @Test
    void onlyOneOfTwoOffersCanBeTaken() throws Exception {
        Channel<String> other = Channel.rendezvous();
        var select = waiting(selectInOrder(onSend(meeting, "m", () -> 1), onSend(other, "o", () -> 2)));
        assertThat(other.tryReceive()).isEqualTo("o");
        assertThat(meeting.tryReceive()).isNull();
        assertThat(select.resume()).isEqualTo(2);
    }

    @Test
    void anOfferThatWasTakenBeatsEverythingThatCameSince() throws Exception {
        var event = new Event();
        var select = waiting(selectInOrder(
                onReceive(a, x -> x),
                onReceive(b, x -> x),
                onSet(event, () -> "set"),
                onSend(meeting, "m", () -> "sent")));
        assertThat(meeting.tryReceive()).isEqualTo("m");
        a.trySend("a");
        b.close();
        event.set();
        assertThat(select.resume()).isEqualTo("sent");
        assertThat(a.tryReceive()).isEqualTo("a");
    }

    @Test
    void anOfferThatWasTakenIsReportedByADroppedSelect() throws Exception {
        var select = waiting(select(onSend(meeting, "m", () -> "sent"), onReceive(a, x -> x)));
        select.cancel();
        meeting.tryReceive();
        assertThat(select.resume()).isEqualTo("sent");
    }

    @Test
    void anAlwaysReadyClauseDoesNotStarveARendezvousSend() throws Exception {
        Channel<String> sink = Channel.unbounded();
        var receiver = waiting(meeting.receive());
        Probe<String> select;
        do {
            select = new Probe<>(select(onSend(sink, "s", () -> "sink"), onSend(meeting, "m", () -> "meeting")));
        } while (select.poll() instanceof Poll.Ready);
        assertThat(receiver.resume()).isEqualTo("m");
        assertThat(select.resume()).isEqualTo("meeting");
    }

    @Test
    void aClosedChannelFailsTheSelectOrGivesNull() throws Exception {
        var select = waiting(select(onReceive(a, x -> x), onReceive(b, x -> x)));
        a.close();
        assertThat(select.failure()).isInstanceOf(ChannelClosedException.class);
        String end = now(select(onReceiveOrNull(a, x -> "got " + x)));
        assertThat(end).isEqualTo("got null");
    }

    @Test
    void itWaitsForPromisesAndBroadcasts() throws Exception {
        var promise = new Promise<Integer>();
        var broadcast = new Broadcast<Integer>(1);
        var clauses =
                List.of(onResult(promise, x -> "promise " + x), onReceive(broadcast.subscribe(), x -> "news " + x));
        var first = waiting(select(clauses));
        broadcast.send(1);
        assertThat(first.resume()).isEqualTo("news 1");
        var second = waiting(select(clauses));
        promise.complete(2);
        assertThat(second.resume()).isEqualTo("promise 2");
    }

    @Test
    void aWatchedTaskRunsOnWhenAnotherClauseIsChosen() throws Exception {
        try (var scope = Scope.open()) {
            Task<String> task = scope.fork(a.receive());
            var done = onDone(task, x -> "task " + x);
            assertThat(select(done, onTimeout(Duration.ofMillis(1), () -> "late"))
                            .await())
                    .isEqualTo("late");
            a.trySend("a");
            assertThat(select(done, onTimeout(ChronoUnit.FOREVER.getDuration(), () -> "late"))
                            .await())
                    .isEqualTo("task a");
            assertThat(now(select(onReceive(b, x -> x), done))).isEqualTo("task a");
        }
    }

    @Test
    void aWatchedTasksFailureIsThrown() {
        try (var scope = Scope.supervised(_ -> {})) {
            a.close();
            Task<String> task = scope.fork(a.receive());
            assertThatThrownBy(() -> select(onDone(task, x -> x)).await()).isInstanceOf(ChannelClosedException.class);
        }
    }

    @Test
    void aTimeoutThatHasPassedIsChosenOnlyIfNothingIsReady() throws Exception {
        for (Duration limit : List.of(Duration.ZERO, Duration.ofSeconds(Long.MIN_VALUE))) {
            var clauses = List.of(onTimeout(limit, () -> "nothing"), onReceive(a, x -> x));
            a.trySend("a");
            assertThat(now(selectInOrder(clauses))).isEqualTo("a");
            assertThat(now(selectInOrder(clauses))).isEqualTo("nothing");
        }
    }

    @Test
    void aSelectThatMayNotWaitSendsOnlyToAReceiverThatIsWaiting() throws Exception {
        var clauses = List.of(onSend(meeting, "m", () -> "sent"), onTimeout(Duration.ZERO, () -> "nobody"));
        assertThat(now(select(clauses))).isEqualTo("nobody");
        var receiver = waiting(meeting.receive());
        assertThat(now(select(clauses))).isEqualTo("sent");
        assertThat(now(select(clauses))).isEqualTo("nobody");
        assertThat(receiver.resume()).isEqualTo("m");
        assertThat(meeting.tryReceive()).isNull();
        meeting.close();
        assertThatThrownBy(() -> now(select(clauses))).isInstanceOf(ChannelClosedException.class);
    }

    @Test
    void aDiscardedResultReleasesWhatWasReceivedButNotWhatIsShared() throws Exception {
        var semaphore = new Semaphore(2);
        Channel<Permit> permits = Channel.unbounded();
        permits.trySend(semaphore.tryAcquire());
        var shared = new Promise<Permit>();
        shared.complete(semaphore.tryAcquire());
        a.close();

        var all =
                Async.all(List.of(select(onReceive(permits, List::of)), select(onResult(shared, x -> x)), a.receive()));
        assertThatThrownBy(() -> now(all)).isInstanceOf(ChannelClosedException.class);
        assertThat(semaphore.available()).isEqualTo(1);
        now(shared.result()).close();
        assertThat(semaphore.available()).isEqualTo(2);
    }

    @Test
    void aDiscardedResultReleasesAReceivedAsyncCloseableOnce() {
        var connection = new Connection();
        Channel<Connection> connections = Channel.unbounded();
        connections.trySend(connection);
        a.close();

        var all = Async.all(List.of(select(onReceive(connections, x -> x)), a.receive()));
        assertThatThrownBy(() -> now(all)).isInstanceOf(ChannelClosedException.class);
        assertThat(connection.discards).isOne();
    }

    @Test
    void aFunctionThatThrowsReleasesWhatWasReceived() {
        var connection = new Connection();
        Channel<Connection> connections = Channel.unbounded();
        connections.trySend(connection);
        var failure = new IllegalStateException("expected");

        assertThatThrownBy(() -> now(select(onReceive(connections, _ -> {
                    throw failure;
                }))))
                .isSameAs(failure);
        assertThat(connection.discards).isOne();
    }

    @Test
    void badClausesAreRefusedAtTheCall() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Probe<>(select(List.of())));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Probe<>(select(onSend(meeting, "m", () -> ""), onReceive(meeting, x -> x))))
                .withMessageContaining("each direction");
        assertThatNullPointerException().isThrownBy(() -> onSend(a, null, () -> ""));
        assertThatNullPointerException().isThrownBy(() -> onReceive(a, null));
        assertThatNullPointerException().isThrownBy(() -> onTimeout(null, () -> ""));
    }
}
