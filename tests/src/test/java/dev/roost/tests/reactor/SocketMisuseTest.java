package dev.roost.tests.reactor;

import static dev.roost.tests.reactor.Machine.ANY_PORT;
import static java.net.StandardSocketOptions.SO_BROADCAST;
import static java.net.StandardSocketOptions.SO_LINGER;
import static java.net.StandardSocketOptions.SO_RCVBUF;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.io.SocketOptions;
import dev.roost.io.TcpListener;
import dev.roost.io.UdpSocket;
import dev.roost.io.UnixListener;
import dev.roost.testkit.EachReactor;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SocketMisuseTest {
    private final SocketOptions defaults = SocketOptions.defaults();

    @Test
    void valuesOutOfRangeAreRefusedAtOnce() {
        assertThatThrownBy(() -> defaults.with(SO_LINGER, 5)).hasMessageContaining("block a worker");
        assertThatThrownBy(() -> defaults.with(SO_RCVBUF, 0)).hasMessageContaining("SO_RCVBUF must be from 1");
        assertThatThrownBy(() -> defaults.backlog(0)).hasMessageContaining("at least 1");
    }

    @EachReactor
    void bindingRefusesWhatCouldNeverWork() {
        assertThatThrownBy(() -> TcpListener.bind(ANY_PORT, defaults.with(SO_BROADCAST, true)))
                .hasMessageContainingAll("no option SO_BROADCAST", "TCP_NODELAY");
        assertThatThrownBy(() -> TcpListener.bind(InetSocketAddress.createUnresolved("localhost", 0)))
                .isInstanceOf(UnknownHostException.class);
        assertThatThrownBy(() -> UnixListener.bind(Path.of(""))).hasMessageContaining("path is empty");
    }

    @EachReactor
    void datagramNeedsExactlyOneDestination() throws Exception {
        var data = ByteBuffer.allocate(1);
        try (var bound = UdpSocket.bind(ANY_PORT);
                var connected = UdpSocket.connect(bound.localAddress())) {
            assertThatThrownBy(() -> bound.send(data).await()).hasMessageContaining("no peer");
            assertThatThrownBy(() -> bound.send(data, ANY_PORT).await()).hasMessageContaining("port 0");
            assertThatThrownBy(
                            () -> connected.send(data, connected.localAddress()).await())
                    .hasMessageContaining("is connected to");
        }
    }
}
