package dev.roost.tests.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.yieldNow;
import static dev.roost.tests.io.Payloads.noise;
import static dev.roost.tests.io.Payloads.readText;
import static dev.roost.tests.io.Payloads.readToEnd;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static dev.roost.tests.io.Payloads.text;
import static dev.roost.tests.io.Payloads.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import dev.roost.io.ByteStream;
import dev.roost.io.MemoryStream;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import java.io.EOFException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** What generic code may rely on, for every stack of layers. */
@ParameterizedClass(name = "{0} + {1}")
@CsvSource({"memory,''", "memory,buffer", "memory,tls", "memory,buffer tls", "tcp,''", "tcp,tls", "tcp,tls buffer"})
class ByteStreamContractTest {
    @Parameter(0)
    String transport;

    @Parameter(1)
    String layers;

    private ByteStream near;
    private ByteStream far;

    @BeforeEach
    void connect() throws Exception {
        if (transport.equals("memory")) {
            var pair = MemoryStream.pair(5000);
            near = pair.left();
            far = pair.right();
        } else {
            try (var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
                near = TcpStream.connect(listener.localAddress()).await();
                far = listener.accept().await();
            }
        }
        for (String layer : layers.split(" ", -1)) {
            if (layer.equals("buffer")) {
                near = new BufferedStream(near);
                far = new BufferedStream(far);
            } else if (layer.equals("tls")) {
                var connection = Certificates.connect(near, far).await();
                near = connection.client();
                far = connection.server();
            }
        }
    }

    @AfterEach
    void release() {
        near.closeNow();
        far.closeNow();
    }

    @Test
    void carriesBothDirectionsAtOnce() throws Exception {
        byte[] out = noise(1_000_003);
        byte[] back = noise(700_001);
        try (var scope = Scope.open()) {
            scope.fork(sendAndFinish(near, ByteBuffer.wrap(out)));
            scope.fork(sendAndFinish(
                    far, ByteBuffer.allocateDirect(back.length).put(back).flip()));
            var atFar = scope.fork(readToEnd(far, 100_000));
            assertThat(readToEnd(near, 777).await()).isEqualTo(back);
            assertThat(atFar.await()).isEqualTo(out);
            scope.join().await();
        }
    }

    @Test
    void answersAfterThePeerHasFinished() throws Exception {
        sendAndFinish(near, utf8("ques"), utf8(""), utf8("tion").asReadOnlyBuffer())
                .await();
        assertThat(readText(far).await()).isEqualTo("question");
        assertThat(far.read(ByteBuffer.allocate(1)).await()).isEqualTo(-1);
        far.writeAll(utf8("answer")).await();
        far.close();
        assertThat(readText(near).await()).isEqualTo("answer");
    }

    @Test
    void closingDeliversAllThatWasWritten() throws Exception {
        byte[] sent = noise(3_000_000);
        try (var scope = Scope.open()) {
            scope.fork(() -> {
                try (var writer = near) {
                    writer.writeAll(ByteBuffer.wrap(sent, 0, sent.length - 10)).await();
                    writer.writeAll(ByteBuffer.wrap(sent, sent.length - 10, 10)).await();
                }
            });
            try (var reader = far) {
                assertThat(readToEnd(reader, 1000).await()).isEqualTo(sent);
            }
            scope.join().await();
        }
    }

    @Test
    void droppedReadsAndWritesLoseAndRepeatNothing() throws Exception {
        var sent = ByteBuffer.wrap(noise(300_000));
        var received = ByteBuffer.allocate(sent.remaining());
        try (var scope = Scope.open()) {
            scope.fork(() -> {
                while (sent.hasRemaining()) {
                    race(near.writeAll(sent), yieldNow()).await();
                }
                near.flush().await();
            });
            scope.fork(() -> {
                var small = ByteBuffer.allocate(999);
                while (received.hasRemaining()) {
                    if (race(far.read(small.clear()), yieldNow()).await() != null) {
                        received.put(small.flip());
                    }
                }
            });
            scope.join().await();
        }
        assertThat(received.array()).isEqualTo(sent.array());
    }

    @Test
    void aCancelledReadTakesNothingThatHasArrived() throws Exception {
        sendAndFinish(near, utf8("abc")).await();
        assertThat(far.read(ByteBuffer.allocate(1)).await()).isEqualTo(1);
        assertThatThrownBy(() ->
                        far.read(ByteBuffer.allocate(9)).timeout(Duration.ZERO).await())
                .isInstanceOf(TimeoutException.class);
        assertThat(readText(far).await()).isEqualTo("bc");
    }

    @Test
    void readableWaitsForDataAndLeavesIt() throws Exception {
        assertThat(race(far.readable(), ready("idle")).await()).isEqualTo("idle");
        sendAndFinish(near, utf8("abc")).await();
        far.readable().await();
        far.readable().await();
        assertThat(readText(far).await()).isEqualTo("abc");
        far.readable().await();
    }

    @Test
    void emptyBuffersEndAtOnce() throws Exception {
        assertThat(near.read(ByteBuffer.allocate(0)).await()).isZero();
        assertThat(near.write(ByteBuffer.allocate(0)).await()).isZero();
    }

    @Test
    void readExactlyReportsAnEarlyEndAndKeepsWhatCame() throws Exception {
        sendAndFinish(near, utf8("abc")).await();
        var target = ByteBuffer.allocate(5);
        assertThatThrownBy(() -> far.readExactly(target).await()).isInstanceOf(EOFException.class);
        assertThat(text(target.flip())).isEqualTo("abc");
    }

    @Test
    void writingAfterFinishingFails() throws Exception {
        near.finishOutput().await();
        near.finishOutput().await();
        assertThatIOException().isThrownBy(() -> near.writeAll(utf8("late")).await());
    }

    @Test
    void closingNowFailsAWaitingReadAndAllLaterOperations() {
        Future<Integer> close = async(() -> {
            near.closeNow();
            return 0;
        });
        var buffer = ByteBuffer.allocate(1);
        assertThatIOException()
                .isThrownBy(() -> Async.all(List.of(near.read(buffer), close)).await());
        assertThatIOException().isThrownBy(() -> near.read(buffer).await());
        assertThatIOException().isThrownBy(() -> near.writeAll(utf8("late")).await());
        near.close();
    }

    @Test
    void aSecondReadAtOnceIsRefused() {
        var reads = List.of(near.read(ByteBuffer.allocate(1)), near.read(ByteBuffer.allocate(1)));
        assertThatIllegalStateException().isThrownBy(() -> Async.all(reads).await());
    }

    @Test
    void aSecondWriteAtOnceIsRefused() {
        var flood = ByteBuffer.allocate(32 << 20); // more than any transport takes unread
        var writes = List.of(near.writeAll(flood), near.writeAll(utf8("in between")));
        assertThatIllegalStateException().isThrownBy(() -> Async.all(writes).await());
    }

    @Test
    void aStreamThatNobodyReceivesIsClosed() {
        ready(near).discard(near);
        assertThatIOException().isThrownBy(() -> near.writeAll(utf8("late")).await());
    }
}
