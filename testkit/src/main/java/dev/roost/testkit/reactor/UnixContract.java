package dev.roost.testkit.reactor;

import static java.net.StandardProtocolFamily.UNIX;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.io.UnixListener;
import dev.roost.io.UnixStream;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Unix domain sockets. */
@SuppressWarnings("NullAway.Init") // set before each test
abstract class UnixContract extends RuntimeFixture {
    private Path path;

    UnixContract(ReactorProvider provider) {
        super(provider);
    }

    @BeforeEach
    final void choosePath(@TempDir Path folder) {
        path = folder.resolve("s");
    }

    @Test
    final void acceptsAConnectionAndRemovesItsFileOnClosing() throws Exception {
        var listener = UnixListener.bind(path);
        var accepting = waiting(listener.accept());
        var peer = closeLater(SocketChannel.open(listener.localAddress()));
        UnixStream stream = closeLater(accepting.await());
        listener.close();
        assertFalse(Files.exists(path));
        assertEquals(path, stream.localAddress().getPath());
        assertEquals(Path.of(""), stream.remoteAddress().getPath());
        converse(stream, peer);
    }

    @Test
    final void connectsToAListener() throws Exception {
        var server = closeLater(ServerSocketChannel.open(UNIX).bind(UnixDomainSocketAddress.of(path)));
        UnixStream stream = closeLater(UnixStream.connect(path).await());
        assertEquals(path, stream.remoteAddress().getPath());
        converse(stream, closeLater(server.accept()));
    }

    private void converse(UnixStream stream, SocketChannel peer) throws Exception {
        byte[] data = noise(4 << 20);
        var writing = fork(stream.writeAll(ByteBuffer.wrap(data, 0, 5), ByteBuffer.wrap(data, 5, data.length - 5)));
        assertArrayEquals(data, Channels.newInputStream(peer).readNBytes(data.length));
        writing.await();
        stream.shutdownOutput();
        assertEquals(-1, peer.read(ByteBuffer.allocate(1)));

        var reply = waiting(stream.read(ByteBuffer.allocate(1)));
        peer.write(bytes("thanks"));
        peer.close();
        assertEquals(1, reply.await());
        assertEquals("hanks", read(stream, 100));
    }

    @Test
    final void existingFileIsNeverReplaced() throws IOException {
        Files.writeString(path, "precious");
        assertThrows(BindException.class, () -> UnixListener.bind(path));
        assertEquals("precious", Files.readString(path));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows may give a new file its predecessor's creation time")
    final void closingSparesTheFileOfASuccessor() throws Exception {
        var old = closeLater(UnixListener.bind(path));
        Files.delete(path);
        closeLater(UnixListener.bind(path));
        old.close();
        assertTrue(Files.exists(path));
    }

    @Test
    final void connectingFailsWithNoFileOrNoListener() throws IOException {
        var missing = assertThrows(SocketException.class, UnixStream.connect(path)::await);
        assertTrue(String.valueOf(missing.getMessage()).contains(path.toString()));
        ServerSocketChannel.open(UNIX).bind(UnixDomainSocketAddress.of(path)).close();
        assertThrows(ConnectException.class, UnixStream.connect(path)::await);
    }

    @Test
    final void pathThatIsTooLongIsRefusedRatherThanCut() {
        Path tooLong = path.resolveSibling("x".repeat(120));
        var refused = assertThrows(SocketException.class, () -> UnixListener.bind(tooLong));
        assertTrue(String.valueOf(refused.getMessage()).contains("too long"));
    }
}
