package dev.roost.tests.io;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.io.Certificates.SERVER;
import static dev.roost.tests.io.Certificates.connect;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static dev.roost.tests.io.Payloads.utf8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Future;
import dev.roost.io.ByteStream;
import dev.roost.io.MemoryStream;
import dev.roost.io.TlsClient;
import dev.roost.scope.Scope;
import dev.roost.testkit.AsyncTest;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;

/** The records that TLS sends for itself, on behalf of the reader. */
class TlsControlRecordsTest {
    private static final int UPDATES = 10_000; // at 43 bytes each, their answers overfill the wire and the limit

    private final EngineCatcher catcher = new EngineCatcher();

    @AsyncTest
    void aPeerThatAsksForKeyUpdatesAndNeverReadsMeetsTheLimit() throws Exception {
        var tls = connect(catcher.client(), SERVER, "localhost").await();
        try (var scope = Scope.open()) {
            scope.fork(askForKeyUpdates(tls.client()));
            assertThatThrownBy(() -> Payloads.readText(tls.server()).await())
                    .isInstanceOf(SSLException.class)
                    .hasMessageContaining("key updates without reading");
        }
    }

    @AsyncTest
    void aRunOfKeyUpdatesDoesNotHoldTheWorker() throws Exception {
        var wire = MemoryStream.pair();
        var accepting = SERVER.handshake(wire.right());
        var ends = all(List.of(catcher.client().handshake(wire.left(), "localhost", 443), accepting))
                .await();
        var updates = ByteBuffer.allocate(64 * 1024);
        for (int i = 0; i < 300; i++) {
            catcher.engine.beginHandshake();
            catcher.engine.wrap(ByteBuffer.allocate(0), updates);
        }
        wire.left().writeAll(updates.flip()).await();
        sendAndFinish(ends.getFirst(), utf8("data")).await();

        var server = ends.getLast();
        assertThat(race(server.readable(), ready("a turn")).await()).isEqualTo("a turn");
        assertThat(Payloads.readText(server).await()).isEqualTo("data");
    }

    /** The reader flushes too, at moments that the writer cannot know. */
    @AsyncTest
    void aFlushDoesNotOverlapFinishingTheTransport() throws Exception {
        var wire = MemoryStream.pair();
        var slow = new SlowToFinish(wire.left(), new AtomicBoolean());
        var tls = connect(slow, wire.right()).await();
        try (var scope = Scope.open()) {
            var finishing = scope.fork(tls.client().finishOutput());
            sleep(ofSeconds(1)).await();
            assertThat(slow.finishing()).isTrue();
            tls.client().flush().await();
            finishing.await();
        }
        assertThat(Payloads.readText(tls.server()).await()).isEmpty();
    }

    private Future<Void> askForKeyUpdates(ByteStream client) {
        return async(() -> {
            for (int i = 0; i < UPDATES; i++) {
                catcher.engine.beginHandshake(); // which after a TLS 1.3 handshake means a key update
                client.writeAll(utf8("x")).await();
            }
            client.finishOutput().await();
        });
    }

    /** Like a buffered stream, it allows one writing operation at a time. */
    private record SlowToFinish(ByteStream inner, AtomicBoolean finishing) implements ByteStream {
        @Override
        public Future<Void> finishOutput() {
            return async(() -> {
                finishing.set(true);
                sleep(ofSeconds(2)).await();
                finishing.set(false);
                inner.finishOutput().await();
            });
        }

        @Override
        public Future<Void> flush() {
            assertThat(finishing).as("finishing during a flush").isFalse();
            return inner.flush();
        }

        @Override
        public Future<Integer> read(ByteBuffer target) {
            return inner.read(target);
        }

        @Override
        public Future<Void> readable() {
            return inner.readable();
        }

        @Override
        public Future<Long> write(ByteBuffer[] sources) {
            return inner.write(sources);
        }

        @Override
        public void closeNow() {
            inner.closeNow();
        }
    }

    /** Trusts any server, and keeps the engine of the client that asked. */
    private static final class EngineCatcher extends X509ExtendedTrustManager {
        volatile SSLEngine engine;

        TlsClient client() throws Exception {
            var context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {this}, null);
            return TlsClient.builder().context(context).build();
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine asking) {
            engine = asking;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine asking) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
