package dev.roost.tests.io;

import static dev.roost.tests.io.Certificates.CLIENT;
import static dev.roost.tests.io.Certificates.SERVER;
import static dev.roost.tests.io.EchoServer.ask;
import static dev.roost.tests.io.EchoServer.echoLines;
import static dev.roost.tests.io.Payloads.noise;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.roost.io.BufferedStream;
import dev.roost.io.LimitExceededException;
import dev.roost.io.ServeOptions;
import dev.roost.testkit.EachReactor;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Each bad peer earns its handler a clear error, while a good one is served before and after. */
class IllBehavedPeerTest {
    private interface Misbehaviour {
        void commit(Socket socket) throws Exception;
    }

    @EachReactor
    void aReset() throws Exception {
        assertThat(againstLines(socket -> {
                    socket.getOutputStream().write("\nhalf a li".getBytes(UTF_8));
                    assertThat(socket.getInputStream().read()).isEqualTo('\n');
                    socket.setSoLinger(true, 0);
                    socket.close();
                }))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("reset");
    }

    @EachReactor
    void anEndlessLineThatStartsAByteAtATime() throws Exception {
        assertThat(againstLines(socket -> {
                    socket.setTcpNoDelay(true);
                    for (int i = 0; i < 500; i++) {
                        socket.getOutputStream().write('x');
                    }
                    assertThatIOException().isThrownBy(() -> {
                        while (true) {
                            socket.getOutputStream().write(new byte[8192]);
                        }
                    });
                }))
                .isInstanceOf(LimitExceededException.class);
    }

    @EachReactor
    void aPeerThatNeverReadsHoldsUpOnlyItsOwnWriter() throws Exception {
        try (var server = new EchoServer(client -> {
                    var lines = new BufferedStream(client);
                    if ("flood".equals(lines.readLine().await())) {
                        while (true) {
                            lines.writeAll(ByteBuffer.allocate(10_000))
                                    .timeout(ofMillis(200))
                                    .await();
                        }
                    }
                    echoLines(lines).await();
                });
                var deaf = server.plainSocket();
                var good = server.connect()) {
            deaf.getOutputStream().write("flood\n".getBytes(UTF_8));
            good.writeString("echo\n").await();
            assertThat(ask(good, "during").await()).isEqualTo("during");
            assertThat(server.failures.take()).isInstanceOf(TimeoutException.class);
            assertThat(ask(good, "after").await()).isEqualTo("after");
        }
    }

    @EachReactor
    void badHandshakes() throws Exception {
        byte[][] openings = {
            "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8),
            new byte[100],
            ByteBuffer.allocate(305)
                    .put(new byte[] {22, 3, 3, 1, 44, 1, 0, 1, 40})
                    .put(noise(296))
                    .array(),
            {22, 3, 3, 0, 4, 1, -1, -1, -1}, // announces a 16 MiB hello
            {22, 3, 3, -1, -1},
            {22, 3, 3, 1},
            {}
        };
        try (var server = new EchoServer(
                        client -> echoLines(SERVER.handshake(client).await()).await());
                var good = new BufferedStream(
                        CLIENT.connect("localhost", server.port()).await())) {
            for (byte[] opening : openings) {
                try (var socket = server.plainSocket()) {
                    socket.getOutputStream().write(opening);
                    if (opening.length < 5) {
                        socket.shutdownOutput();
                    }
                    assertThat(server.failures.take()).isInstanceOf(SSLException.class);
                }
                assertThat(ask(good, "still here").await()).isEqualTo("still here");
            }
        }
    }

    private static Throwable againstLines(Misbehaviour misbehaviour) throws Exception {
        try (var server = new EchoServer(ServeOptions.defaults());
                var good = server.connect();
                var bad = server.plainSocket()) {
            assertThat(ask(good, "before").await()).isEqualTo("before");
            misbehaviour.commit(bad);
            assertThat(ask(good, "after").await()).isEqualTo("after");
            return server.failures.take();
        }
    }
}
