package dev.roost.sync;

import static dev.roost.sync.Probe.now;
import static dev.roost.sync.Probe.waiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StagesTest {
    private final CompletableFuture<String> stage = new CompletableFuture<>();

    @Test
    void anOwnedStageStartsAtTheFirstPollAndNeverIfDroppedBefore() throws Exception {
        var starts = new AtomicInteger();
        new Probe<>(Stages.owned(() -> CompletableFuture.completedStage(starts.incrementAndGet()))).drop();
        Future<Integer> future = Stages.owned(() -> CompletableFuture.completedStage(starts.incrementAndGet()));
        assertThat(starts).hasValue(0);
        assertThat(now(future)).isEqualTo(1);
    }

    @Test
    void droppingCancelsAnOwnedStage() throws Exception {
        waiting(Stages.owned(() -> stage)).drop();
        assertThat(stage).isCancelled();
    }

    @Test
    void anOwnedStageThatCompletedFirstDeliversItsValue() throws Exception {
        var probe = waiting(Stages.owned(() -> stage));
        probe.cancel();
        stage.complete("done");
        assertThat(probe.resume()).isEqualTo("done");
    }

    @Test
    void droppingLeavesASharedStageRunningAndWithNoCallbacks() throws Exception {
        var stays = waiting(Stages.shared(stage));
        for (int i = 0; i < 100; i++) {
            waiting(Stages.shared(stage)).drop();
        }
        assertThat(stage.getNumberOfDependents()).isEqualTo(1);
        stage.complete("done");
        assertThat(stays.resume()).isEqualTo("done");
    }

    @Test
    void aFailureIsThrownWithoutItsWrapper() throws Exception {
        var probe = waiting(Stages.shared(stage.thenApply(String::length)));
        var failure = new IOException();
        stage.completeExceptionally(failure);
        assertThat(probe.failure()).isSameAs(failure);
    }

    @Test
    void aStageThatOthersCancelledIsAnOrdinaryException() throws Exception {
        var probe = waiting(Stages.owned(() -> stage));
        stage.cancel(false);
        assertThat(probe.failure()).isInstanceOf(CancellationException.class);
    }

    @Test
    void aTasksViewGetsItsValueOrItsFailure() throws Exception {
        var good = new Promise<String>();
        var bad = new Promise<String>();
        try (var scope = Scope.supervised(_ -> {})) {
            var value = Stages.toCompletableFuture(scope.fork(good.result()));
            var failure = Stages.toCompletableFuture(scope.fork(bad.result()));
            good.complete("done");
            bad.fail(new IOException());
            assertThat(value.get()).isEqualTo("done");
            assertThatThrownBy(failure::get).hasCauseInstanceOf(IOException.class);
        }
    }

    @Test
    void cancellingATaskOrItsViewCancelsTheOther() throws Exception {
        CompletableFuture<Void> outlives;
        try (var scope = Scope.open()) {
            Task<Void> task = scope.fork(new Event().whenSet());
            Stages.toCompletableFuture(task).cancel(false);
            assertThatThrownBy(() -> task.watch().await()).isInstanceOf(CancellationException.class);
            outlives = Stages.toCompletableFuture(scope.fork(new Event().whenSet()));
        }
        assertThatThrownBy(outlives::join).isInstanceOf(CancellationException.class);
        assertThat(outlives).isCancelled();
    }
}
