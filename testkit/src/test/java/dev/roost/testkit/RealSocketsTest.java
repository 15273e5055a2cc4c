package dev.roost.testkit;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeoutException;

/** The system's sockets, on virtual time. */
class RealSocketsTest {
    @AsyncTest
    void trafficTakesNoTimeAndSilenceTimesOut(VirtualTime time) throws Exception {
        try (var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                var client = TcpStream.connect(listener.localAddress())
                        .timeout(ofHours(1))
                        .await();
                var server = listener.accept().timeout(ofHours(1)).await();
                var scope = Scope.open()) {
            scope.fork(() -> {
                var buffer = ByteBuffer.allocate(1);
                while (server.read(buffer.clear()).await() >= 0) {
                    server.writeAll(buffer.flip()).await();
                }
            });
            var reply = ByteBuffer.allocate(1);
            for (int i = 0; i < 50; i++) {
                client.writeAll(ByteBuffer.allocate(1)).await();
                assertThat(client.read(reply.clear()).timeout(ofHours(1)).await())
                        .isEqualTo(1);
            }
            assertThat(time.elapsed()).isZero();
            assertThatThrownBy(client.read(reply.clear()).timeout(ofHours(1))::await)
                    .isInstanceOf(TimeoutException.class);
            assertThat(time.elapsed()).isEqualTo(ofHours(1));
        }
    }
}
