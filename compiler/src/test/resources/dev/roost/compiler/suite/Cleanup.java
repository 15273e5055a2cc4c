package suite;

import static dev.roost.executor.Async.async;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.AsyncCloseable;
import dev.roost.executor.Cancelled;
import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.VoidBlock;
import dev.roost.scope.Scope;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

public class Cleanup extends Script {
    private final IOException real = new IOException("real");
    private final IllegalStateException other = new IllegalStateException("other");

    private static Future<Void> never() {
        return _ -> Poll.pending();
    }

    /** Returns what the block throws when it runs cancelled, or a TimeoutException if that is just Cancelled. */
    private static Throwable cancelled(VoidBlock block) {
        return catchThrowable(() -> block.start().timeout(Duration.ZERO).await());
    }

    private static Throwable thrownBy(VoidBlock block) {
        return catchThrowable(() -> block.start().await());
    }

    private AsyncCloseable slow(String name) {
        return () -> async(() -> {
            note("closed " + later(name).await());
        });
    }

    private void fail() throws IOException {
        throw real;
    }

    public void closingSuspendsWhateverTheStaticType() throws Exception {
        async(() -> {
            try (AsyncCloseable a = slow("a");
                    AutoCloseable b = slow("b")) {
                slow("c").close();
            }
        }).await();
        assertThat(log).containsExactly("c", "closed c", "b", "closed b", "a", "closed a");
    }

    public void closingIsShieldedFromCancellation() {
        assertThat(cancelled(() -> {
            try (var a = slow("a")) {
                never().await();
            }
        })).isInstanceOf(TimeoutException.class);
        assertThat(log).contains("closed a");
    }

    public void aFailureFromClosingReplacesCancelled() {
        cancelled(() -> {
            try (var a = broken("a");
                    var b = broken("b")) {
                never().await();
            } catch (IllegalStateException e) {
                note("caught " + e.getMessage() + " with " + e.getSuppressed()[0].getMessage());
            }
        });
        assertThat(log).contains("caught b with a");
    }

    public void cancelledFromFinallyDoesNotReplaceAFailure() {
        assertThat(cancelled(() -> {
            try {
                fail();
            } finally {
                never().await();
            }
        })).isSameAs(real).hasNoSuppressedExceptions();
    }

    public void handlersAroundAFinallySeeTheFailureAndThoseWithinSeeCancelled() {
        cancelled(() -> {
            String kept = note("kept");
            try {
                try {
                    fail();
                } finally {
                    try {
                        never().await();
                    } catch (Cancelled c) {
                        note("within");
                        throw c;
                    }
                }
            } catch (IOException e) {
                note("around, " + kept);
            }
        });
        assertThat(log).containsExactly("kept", "within", "around, kept");
    }

    public void nestedFinallysKeepTheFailure() {
        assertThat(cancelled(() -> {
            try {
                fail();
            } finally {
                try {
                    never().await();
                } finally {
                    try (var a = slow("a")) {
                        never().await();
                    }
                }
            }
        })).isSameAs(real);
        assertThat(log).contains("closed a");
    }

    public void aFailureThatFinallyDiscardedStaysDiscarded() {
        assertThat(cancelled(() -> {
            for (int i = 0; i < 2; i++) {
                try {
                    fail();
                } finally {
                    later(i).shield().await();
                    continue;
                }
            }
            never().await();
        })).isInstanceOf(TimeoutException.class);
    }

    public void aChildsFailureLeavesTheTryStatementItself() {
        assertThat(thrownBy(() -> {
            try (var before = resource("before");
                    var scope = Scope.open();
                    var after = slow("after")) {
                scope.fork(() -> fail());
                never().await();
            } catch (IOException e) {
                later("no longer cancelled").await();
                throw e;
            }
        })).isSameAs(real).hasNoSuppressedExceptions();
        assertThat(log).containsSubsequence("closed after", "close before", "no longer cancelled");
    }

    public void aChildsFailureComesBeforeALaterOneInTheBody() {
        assertThat(thrownBy(() -> {
            try (var scope = Scope.open()) {
                scope.fork(() -> fail());
                try {
                    never().await();
                } finally {
                    throw other;
                }
            }
        })).isSameAs(real);
        assertThat(real.getSuppressed()).containsExactly(other);
        assertThat(other).hasNoSuppressedExceptions();
    }

    public void theBodysFailureComesBeforeALaterOneInAChild() {
        assertThat(thrownBy(() -> {
            try (var outer = Scope.open();
                    var scope = Scope.open()) {
                scope.fork(() -> {
                    try {
                        never().await();
                    } finally {
                        throw other;
                    }
                });
                later(0).await();
                fail();
            }
        })).isSameAs(real);
        assertThat(real.getSuppressed()).containsExactly(other);
    }

    public void aFailureRethrownAtTheHandleIsNotSuppressedOnItself() {
        assertThat(thrownBy(() -> {
            try (var scope = Scope.open()) {
                scope.fork(() -> fail()).shield().await();
            }
        })).isSameAs(real).hasNoSuppressedExceptions();
    }

    public void aSupervisedScopeHasABodyOnlyInATryHeader() {
        assertThat(thrownBy(() -> {
            try (var scope = Scope.supervised(_ -> { throw other; })) {
                scope.fork(() -> fail());
                never().await();
            }
        })).isSameAs(other);
        assertThat(thrownBy(() -> {
            var kept = Scope.supervised(_ -> { throw other; });
            kept.fork(() -> fail());
            kept.join().await();
            note(later("not cancelled").await());
            kept.close();
        })).isSameAs(other);
        assertThat(log).contains("not cancelled");
    }

    private Future<Void> bottomless() {
        return async(() -> bottomless().await());
    }

    public void tooDeepAChainOverflowsWithScopesClosedAndTheWorkerAlive() throws Exception {
        try (var runtime = dev.roost.executor.Roost.builder().workers(1).build()) {
            assertThat(catchThrowable(() -> runtime.run(async(() -> {
                try (var scope = Scope.open()) {
                    scope.fork(() -> {
                        try {
                            never().await();
                        } finally {
                            note("child ended");
                        }
                    });
                    bottomless().await();
                }
            })))).isInstanceOf(StackOverflowError.class);
            assertThat(log).containsExactly("child ended");
            assertThat(runtime.run(async(() -> later("alive").await()))).isEqualTo("alive");
        }
    }
}
