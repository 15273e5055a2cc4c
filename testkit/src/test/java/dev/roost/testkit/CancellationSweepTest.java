package dev.roost.testkit;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.sync.Semaphore;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CancellationSweepTest {
    @Test
    void cancelsAtEachAwaitInTurnAndThenNotAtAll() {
        Set<Integer> reached = new LinkedHashSet<>();
        List<Boolean> completed = new ArrayList<>();
        int steps = CancellationSweep.run(sweep -> {
            var passed = new AtomicInteger();
            completed.add(sweep.drive(async(() -> {
                for (int i = 0; i < 4; i++) {
                    sleep(ofSeconds(i % 2)).await();
                    passed.incrementAndGet();
                }
            })));
            reached.add(passed.get());
        });
        assertThat(reached).containsExactly(0, 1, 2, 3, 4);
        assertThat(completed).hasSize(steps + 1).startsWith(false).endsWith(true);
    }

    @Test
    void aHandWrittenFutureIsCancelledBetweenItsPolls() {
        Set<Integer> polled = new LinkedHashSet<>();
        CancellationSweep.run(sweep -> {
            var polls = new AtomicInteger();
            Future<String> future = cx -> {
                cx.waker().wake();
                return cx.isCancelled() || polls.incrementAndGet() < 3 ? Poll.pending() : Poll.ready("done");
            };
            sweep.drive(future);
            polled.add(polls.get());
        });
        assertThat(polled).containsExactly(0, 1, 2, 3);
    }

    @Test
    void aFutureThatWaitsForEverIsCancelledInTheEnd() {
        assertThat(CancellationSweep.run(sweep -> {
                    var permits = new Semaphore(1);
                    try (var _ = permits.acquire().await()) {
                        assertThat(sweep.drive(permits.acquire())).isFalse();
                    }
                    assertThat(permits.available()).isEqualTo(1);
                }))
                .isPositive();
    }

    @Test
    void aSocketThatCancellationLeaksIsFoundWithNoAssertion() {
        assertThatThrownBy(() -> CancellationSweep.run(sweep -> {
                    try (var listener = TcpListener.bind(new InetSocketAddress(80))) {
                        sweep.drive(async(() -> {
                            var stream =
                                    TcpStream.connect(listener.localAddress()).await();
                            stream.writeAll(ByteBuffer.allocate(1)).await();
                            stream.close();
                        }));
                    }
                }))
                .hasMessageContainingAll("Failed when cancelled at step", "a stream from", "127.0.0.1:80");
    }

    @Test
    void aValueThatNobodyReceivesIsReleased() {
        assertThat(CancellationSweep.run(sweep -> {
                    try (var listener = TcpListener.bind(new InetSocketAddress(80))) {
                        sweep.drive(TcpStream.connect(listener.localAddress()));
                    }
                }))
                .isPositive();
    }

    @Test
    void theFuturesOwnFailureFailsTheSweep() {
        var failure = new IOException("broken");
        Future<Void> failing = _ -> {
            throw failure;
        };
        assertThatThrownBy(() -> CancellationSweep.run(sweep -> sweep.drive(failing)))
                .hasCause(failure);
    }

    @Test
    void aTrialDrivesExactlyOneFuture() {
        assertThatThrownBy(() -> CancellationSweep.run(_ -> {})).hasMessageContaining("never called drive");
        assertThatThrownBy(() -> CancellationSweep.run(sweep -> {
                    sweep.drive(ready(1));
                    sweep.drive(ready(2));
                }))
                .hasMessageContaining("drives one future");
    }
}
