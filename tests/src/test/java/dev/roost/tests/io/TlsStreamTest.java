package dev.roost.tests.io;

import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.tests.io.Certificates.SERVER;
import static dev.roost.tests.io.Certificates.client;
import static dev.roost.tests.io.Certificates.connect;
import static dev.roost.tests.io.Payloads.readText;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static dev.roost.tests.io.Payloads.text;
import static dev.roost.tests.io.Payloads.utf8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.io.MemoryStream;
import dev.roost.scope.Scope;
import dev.roost.testkit.AsyncTest;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

class TlsStreamTest {
    private final MemoryStream.Ends wire = MemoryStream.pair();

    @AsyncTest
    void worksAByteAtATime() throws Exception {
        var narrow = MemoryStream.pair(1);
        try (var scope = Scope.open()) {
            var received = scope.fork(
                    () -> readText(SERVER.handshake(narrow.right()).await()).await());
            var client = Certificates.CLIENT
                    .handshake(narrow.left(), "localhost", 443)
                    .await();
            sendAndFinish(client, utf8("slowly")).await();
            assertThat(received.await()).isEqualTo("slowly");
        }
    }

    @AsyncTest
    void truncationFailsEveryReadAfterTheBytesThatCame() throws Exception {
        var tls = connect(wire.left(), wire.right()).await();
        tls.server().writeAll(utf8("partial")).await();
        tls.server().closeNow();
        var buffer = ByteBuffer.allocate(100);
        tls.client().read(buffer).await();
        assertThat(text(buffer.flip())).isEqualTo("partial");
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> tls.client().read(buffer.clear()).await())
                    .isInstanceOf(SSLException.class)
                    .hasMessageContaining("truncated");
        }
        tls.client().close();
    }

    @AsyncTest
    void aForgedRecordFailsBothSidesAfterTheGoodOnes() throws Exception {
        var tls = connect(wire.left(), wire.right()).await();
        tls.client().writeAll(utf8("good")).await();
        wire.left().writeAll(utf8("\27\3\3\0\40" + "x".repeat(32))).await();
        var buffer = ByteBuffer.allocate(100);
        assertThat(tls.server().read(buffer).await()).isEqualTo(4);
        assertThatThrownBy(() -> tls.server().read(buffer).await()).isInstanceOf(SSLException.class);
        tls.server().close();
        assertThatThrownBy(() -> readText(tls.client()).await()).hasMessageContaining("bad_record_mac");
    }

    @AsyncTest
    void readsWhileAWriteIsStuckAndReportsWhatClosingLoses() throws Exception {
        var tls = connect(wire.left(), wire.right()).await();
        var flood = ByteBuffer.allocate(1_000_000);
        try (var scope = Scope.open()) {
            var answer = scope.fork(readText(tls.server()));
            scope.fork(sendAndFinish(tls.client(), utf8("hello")));
            assertThatThrownBy(() ->
                            tls.server().writeAll(flood).timeout(ofSeconds(1)).await())
                    .isInstanceOf(TimeoutException.class);
            assertThat(answer.await()).isEqualTo("hello");
        }
        assertThat(flood.position()).isLessThanOrEqualTo((64 + 80) * 1024);
        assertThatIOException().isThrownBy(tls.server()::close).withMessageContaining("unsent");
    }

    @AsyncTest
    void sessionTicketsAreNotData() throws Exception {
        var tls = connect(wire.left(), wire.right()).await();
        assertThat(race(tls.client().readable(), ready("idle")).await()).isEqualTo("idle");
    }

    @AsyncTest
    void versionOneTwoClosesBothDirectionsTogether() throws Exception {
        var client = client().parameters(p -> p.setProtocols(new String[] {"TLSv1.2"}))
                .build();
        var tls = connect(client, SERVER, "localhost").await();
        assertThat(tls.server().session().getProtocol()).isEqualTo("TLSv1.2");
        sendAndFinish(tls.client(), utf8("old")).await();
        assertThat(readText(tls.server()).await()).isEqualTo("old");
        assertThatIOException()
                .isThrownBy(() -> tls.server().writeAll(utf8("late")).await());
        tls.server().close();
        assertThat(readText(tls.client()).await()).isEmpty();
    }
}
