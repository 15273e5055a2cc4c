package dev.roost.sync;

import static dev.roost.executor.Async.both;
import static dev.roost.executor.Async.firstSuccess;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.sync.Probe.now;
import static dev.roost.sync.Probe.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Failures;
import dev.roost.executor.Future;
import dev.roost.executor.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CombinatorsTest {
    private final Channel<String> channel = Channel.unbounded();
    private final Mutex mutex = new Mutex();
    private final IOException failure = new IOException("first");

    private static <T> Future<T> failing(Throwable failure) {
        return _ -> {
            throw Failures.rethrow(failure);
        };
    }

    @Test
    void mapChangesTheValueAndLetsCancellationThrough() throws Exception {
        var dropped = waiting(channel.receive().map(String::length));
        var mapped = waiting(channel.receive().map(String::length));
        channel.trySend("four");
        dropped.drop();
        assertThat(mapped.resume()).isEqualTo(4);
    }

    @Test
    void aMappedPermitIsReleasedIfTheResultIsDiscardedOrTheFunctionThrows() {
        assertThatThrownBy(() -> now(both(mutex.lock().map(List::of), failing(failure))))
                .isSameAs(failure);
        assertThat(mutex.isLocked()).isFalse();
        assertThatThrownBy(() -> now(mutex.lock().map(_ -> List.of().getFirst())))
                .isInstanceOf(RuntimeException.class);
        assertThat(mutex.isLocked()).isFalse();
    }

    @Test
    void aResourceThatMapMadeIsReleasedIfItLoses() throws Exception {
        assertThat(now(race(ready("winner"), ready(mutex).map(Mutex::tryLock)))).isEqualTo("winner");
        assertThat(mutex.isLocked()).isFalse();
    }

    @Test
    void anAsyncCloseableThatMapMadeIsReleasedIfItLoses() throws Exception {
        var connection = new Connection();
        Object first = now(race(ready("winner"), ready(1).map(_ -> connection)));
        assertThat(first).isEqualTo("winner");
        assertThat(connection.discards).isOne();
    }

    @Test
    void recoverHandlesOnlyTheGivenKindAndNeverCancellation() throws Exception {
        assertThat(now(failing(failure).recover(IOException.class, Throwable::getMessage)))
                .isEqualTo("first");
        assertThatThrownBy(() -> now(failing(failure).recover(IllegalStateException.class, _ -> "")))
                .isSameAs(failure);
        assertThat(now(ready("value").recover(_ -> "fallback"))).isEqualTo("value");
        waiting(channel.receive().recover(_ -> "fallback")).drop();
    }

    @Test
    void recoverDoesNotHideASecondAwait() throws Exception {
        Future<String> future = ready("value").recover(_ -> "fallback");
        future.await();
        assertThatIllegalStateException().isThrownBy(future::await);
    }

    @Test
    void aDisposerGetsOnlyWhatNobodyReceives() throws Exception {
        List<String> disposed = new ArrayList<>();
        List.of("kept", "lost").forEach(channel::trySend);
        assertThat(now(channel.receive().onDiscard(disposed::add))).isEqualTo("kept");
        assertThatThrownBy(() ->
                        now(both(channel.receive().onDiscard(disposed::add).recover(_ -> ""), failing(failure))))
                .isSameAs(failure);
        assertThat(disposed).containsExactly("lost");
    }

    @Test
    void bothKeepsEachValueInItsPlace() throws Exception {
        var pair = waiting(both(channel.receive(), ready((Integer) null)));
        channel.trySend("a");
        assertThat(pair.resume()).isEqualTo(new Pair<>("a", null));
    }

    @Test
    void firstSuccessOutlastsFailuresAndDropsTheRest() throws Exception {
        var first = waiting(firstSuccess(failing(failure), channel.receive(), channel.receive()));
        List.of("a", "b").forEach(channel::trySend);
        assertThat(first.resume()).isEqualTo("a");
        assertThat(channel.tryReceive()).isEqualTo("b");
    }

    @Test
    void firstSuccessFailsWithEveryFailureOnceAllHaveFailed() throws Exception {
        var first = waiting(firstSuccess(channel.receive(), failing(failure)));
        channel.close();
        assertThat(first.failure()).isSameAs(failure);
        assertThat(failure.getSuppressed()).singleElement().isInstanceOf(ChannelClosedException.class);
    }

    @Test
    void aDroppedFirstSuccessIsCancelledWhateverFailedBefore() throws Exception {
        waiting(firstSuccess(failing(failure), channel.receive())).drop();
    }

    @Test
    void firstSuccessDoesNotOutlastAnError() {
        var error = new AssertionError();
        assertThatThrownBy(() -> now(firstSuccess(failing(error), channel.receive())))
                .isSameAs(error);
    }

    @Test
    void badArgumentsAreRefusedAtTheCall() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Probe<>(firstSuccess(List.of())));
        assertThatNullPointerException().isThrownBy(() -> new Probe<>(both(ready(1), null)));
        assertThatNullPointerException().isThrownBy(() -> new Probe<>(ready(1).map(null)));
        assertThatNullPointerException().isThrownBy(() -> new Probe<>(ready(1).recover(null)));
        assertThatNullPointerException().isThrownBy(() -> new Probe<>(ready(1).onDiscard(null)));
    }
}
