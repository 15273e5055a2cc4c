package dev.roost.tests.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.tests.io.Payloads.noise;
import static dev.roost.tests.io.Payloads.readText;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static dev.roost.tests.io.Payloads.text;
import static dev.roost.tests.io.Payloads.utf8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import dev.roost.io.LimitExceededException;
import dev.roost.io.MemoryStream;
import dev.roost.scope.Scope;
import dev.roost.testkit.AsyncTest;
import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

class BufferedStreamTest {
    private final MemoryStream.Ends pair = MemoryStream.pair();
    private final MemoryStream peer = pair.left();
    private final BufferedStream stream = new BufferedStream(pair.right());

    @AsyncTest
    void splitsLinesHoweverTheBytesArrive() throws Exception {
        for (int piece : new int[] {1, 2, 3, 1000}) {
            var wire = MemoryStream.pair(piece);
            var reader = new BufferedStream(wire.right());
            List<String> lines = new ArrayList<>();
            try (var scope = Scope.open()) {
                scope.fork(sendAndFinish(wire.left(), utf8("one\r\n\n\r\ngrüße 🐦\na\rb\nlast")));
                for (String line; (line = reader.readLine().await()) != null; ) {
                    lines.add(line);
                }
            }
            assertThat(lines).containsExactly("one", "", "", "grüße 🐦", "a\rb", "last");
        }
    }

    @AsyncTest
    void theLineLimitExcludesTheEndingAndLosesNothing() throws Exception {
        peer.writeAll(utf8("1234\r\n12345\n")).await();
        assertThat(stream.readLine(4).await()).isEqualTo("1234");
        assertThatThrownBy(() -> stream.readLine(4).await())
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("4 bytes");
        assertThat(stream.readLine(5).await()).isEqualTo("12345");
    }

    @AsyncTest
    void readsThatTimeOutLeaveTheirBytesForTheNext() throws Exception {
        peer.writeAll(utf8("hal")).await();
        assertTimesOut(stream.readLine());
        assertTimesOut(stream.readExactly(4));
        peer.writeAll(utf8("f\n\0\0\0\3a")).await();
        assertThat(stream.readLine().await()).isEqualTo("half");
        assertTimesOut(stream.readFrame());
        peer.writeAll(utf8("bcde")).await();
        assertThat(text(stream.readFrame().await())).isEqualTo("abc");
        assertThat(text(stream.readExactly(2).await())).isEqualTo("de");
    }

    @AsyncTest
    void framesOfEverySizeSurviveTheTrip() throws Exception {
        int[] sizes = {0, 1, 16_380, 16_384, 17_408, 70_000, 0, 1_000_000, 5};
        try (var scope = Scope.open()) {
            scope.fork(() -> {
                try (var writer = new BufferedStream(peer)) {
                    for (int size : sizes) {
                        writer.writeFrame(ByteBuffer.wrap(noise(size))).await();
                    }
                }
            });
            for (int size : sizes) {
                assertThat(stream.readFrame().await()).isEqualTo(ByteBuffer.wrap(noise(size)));
            }
            assertThat(stream.readFrame().await()).isNull();
        }
    }

    @AsyncTest
    void anOverlongFrameIsRefusedByItsLengthAlone() throws Exception {
        peer.writeAll(ByteBuffer.allocate(4).putInt(0, -1)).await();
        assertThatThrownBy(() -> stream.readFrame().await())
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("4294967295");
    }

    @AsyncTest
    void anEndWithinAMessageIsAnError() throws Exception {
        sendAndFinish(peer, utf8("\0\0\0\5ab")).await();
        assertThatThrownBy(() -> stream.readFrame().await()).isInstanceOf(EOFException.class);
        assertThatThrownBy(() -> stream.readExactly(7).await()).isInstanceOf(EOFException.class);
        assertThat(stream.readExactly(4).await().getInt()).isEqualTo(5);
        assertThatThrownBy(() -> stream.readFrame().await()).isInstanceOf(EOFException.class);
    }

    @AsyncTest
    void smallWritesGoOutTogetherOnFlush() throws Exception {
        stream.writeString("a").await();
        stream.writeAll(utf8("b")).await();
        assertThat(race(peer.readable(), ready("nothing yet")).await()).isEqualTo("nothing yet");
        stream.flush().await();
        assertThat(peer.read(ByteBuffer.allocate(9)).await()).isEqualTo(2);
    }

    @AsyncTest
    void aDroppedMessageIsNotWrittenAtAll() throws Exception {
        String first = "x".repeat(100_000);
        stream.writeString(first).await();
        assertTimesOut(stream.writeFrame(utf8("dropped")));
        try (var scope = Scope.open()) {
            var received = scope.fork(readText(peer));
            stream.close();
            assertThat(received.await()).isEqualTo(first);
        }
    }

    @AsyncTest
    void closingInACancelledTaskStillSendsWhatWasWritten() throws Exception {
        assertTimesOut(async(() -> {
            try (var _ = stream) {
                stream.writeString("goodbye").await();
                stream.readLine().await();
            }
        }));
        assertThat(readText(peer).await()).isEqualTo("goodbye");
    }

    @AsyncTest
    void closingReportsBytesThatThePeerNeverTook() throws Exception {
        stream.writeString("x".repeat(100_000)).await();
        assertThatIOException().isThrownBy(stream::close).withMessageContaining("unsent");
        assertThatIOException().isThrownBy(() -> peer.writeAll(utf8("closed")).await());
    }

    private static void assertTimesOut(Future<?> future) {
        assertThatThrownBy(() -> future.timeout(ofSeconds(1)).await()).isInstanceOf(TimeoutException.class);
    }
}
