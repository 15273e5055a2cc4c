package dev.roost.tests.io;

import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.io.Payloads.readText;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static dev.roost.tests.io.Payloads.utf8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.executor.Roost;
import dev.roost.io.BufferedStream;
import dev.roost.io.ByteStreams;
import dev.roost.io.MemoryStream;
import dev.roost.scope.Scope;
import dev.roost.testkit.AsyncTest;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

class RelayTest {
    private final MemoryStream.Ends front = MemoryStream.pair();
    private final MemoryStream.Ends back = MemoryStream.pair();
    private final MemoryStream client = front.left();
    private final MemoryStream server = back.right();

    private Future<ByteStreams.Relayed> relay() {
        return ByteStreams.relay(front.right(), back.left(), ofSeconds(10));
    }

    @AsyncTest
    void passesOnAHalfCloseThroughTlsAndBuffers() throws Exception {
        var secure = Certificates.connect(client, front.right()).await();
        try (var scope = Scope.open()) {
            var relay = scope.fork(ByteStreams.relay(secure.server(), new BufferedStream(back.left()), ofSeconds(10)));
            secure.client().writeAll(utf8("ping")).await();
            server.readExactly(ByteBuffer.allocate(4)).await();
            secure.client().finishOutput().await();
            assertThat(readText(server).await()).isEmpty();
            sendAndFinish(server, utf8("late answer")).await();
            assertThat(readText(secure.client()).await()).isEqualTo("late answer");
            assertThat(relay.await()).isEqualTo(new ByteStreams.Relayed(4, 11));
        }
    }

    @AsyncTest
    void trafficInOneDirectionKeepsBothAlive() {
        long start = Roost.current().nanoTime();
        try (var scope = Scope.open()) {
            scope.fork(() -> {
                for (int i = 0; i < 5; i++) {
                    sleep(ofSeconds(7)).await();
                    server.writeAll(utf8("tick")).await();
                }
            });
            assertThatThrownBy(() -> relay().await()).isInstanceOf(TimeoutException.class);
        }
        assertThat(Duration.ofNanos(Roost.current().nanoTime() - start).toSeconds())
                .isEqualTo(45);
    }

    @AsyncTest
    void aPeerThatNeverReadsCountsAsIdle() {
        var flood = ByteBuffer.allocate(1_000_000);
        try (var scope = Scope.open()) {
            scope.fork(client.writeAll(flood));
            assertThatThrownBy(() -> relay().await()).isInstanceOf(TimeoutException.class);
        }
        assertThat(flood.position()).isLessThan(200_000);
    }

    @AsyncTest
    void aServersPartingWordsArriveAlthoughItStoppedReading() throws Exception {
        server.writeAll(utf8("too large")).await();
        server.close();
        client.writeAll(utf8("upload")).await();
        assertThatIOException().isThrownBy(() -> relay().await()).withMessageContaining("Broken pipe");
        assertThat(readText(client).await()).isEqualTo("too large");
    }
}
