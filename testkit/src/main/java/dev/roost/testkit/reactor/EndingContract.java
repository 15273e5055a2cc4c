package dev.roost.testkit.reactor;

import static dev.roost.testkit.reactor.TransferringContract.TOO_MUCH;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Half-closing, closing and resets, and workers that are held up. */
abstract class EndingContract extends RuntimeFixture {
    EndingContract(ReactorProvider provider) {
        super(provider);
    }

    @Test
    final void dataAndHangUpTogetherGiveAllBytesThenTheEnd() throws Exception {
        for (int i = 0; i < 20; i++) {
            Link link = link();
            if (i % 2 == 0) {
                drop(waiting(link.stream().read(ByteBuffer.allocate(1))));
            }
            send(link.peer(), "last words");
            link.peer().close();
            assertEquals("last words", read(link.stream(), 100));
            assertEquals(-1, link.stream().read(ByteBuffer.allocate(1)).await());
        }
    }

    @Test
    final void shuttingTheOutputEndsThePeersInputAndLeavesOursOpen() throws Exception {
        Link link = link();
        link.stream().writeAll(bytes("request")).await();
        link.stream().shutdownOutput();
        link.stream().finishOutput().await();
        assertEquals("request", receive(link.peer(), 100));
        assertThrows(IOException.class, link.stream().writeAll(bytes("more"))::await);
        send(link.peer(), "reply");
        link.peer().close();
        assertEquals("reply", read(link.stream(), 100));
    }

    @Test
    final void shuttingTheOutputFailsAWriteThatIsWaiting() throws Exception {
        TcpStream stream = link().stream();
        var write = waiting(stream.writeAll(ByteBuffer.allocate(TOO_MUCH)));
        stream.shutdownOutput();
        assertThrows(IOException.class, write::await);
    }

    @Test
    final void resetFailsTheReaderAndTheWriterAndNeverLooksLikeAnEnd() throws Exception {
        var tooMuch = ByteBuffer.allocate(TOO_MUCH);
        for (int i = 0; i < 10; i++) {
            Link link = link();
            var address = link.peer().getLocalSocketAddress();
            var read = waiting(link.stream().read(ByteBuffer.allocate(1)));
            var write = waiting(link.stream().writeAll(tooMuch.clear()));
            reset(link.peer());
            assertThrows(SocketException.class, read::await);
            assertThrows(SocketException.class, write::await);
            assertThrows(SocketException.class, link.stream().read(ByteBuffer.allocate(1))::await);
            assertEquals(address, link.stream().remoteAddress());
            link.stream().shutdownOutput();
        }
    }

    @Test
    final void resetThatOnlyTheWriterSawStillFailsALaterRead() throws Exception {
        Link link = link();
        var write = waiting(link.stream().writeAll(ByteBuffer.allocate(TOO_MUCH)));
        reset(link.peer());
        assertThrows(SocketException.class, write::await);
        assertThrows(SocketException.class, link.stream().read(ByteBuffer.allocate(1))::await);
    }

    @Test
    final void closingFailsWhatIsUnderWayAndWhatComesLater() throws Exception {
        TcpStream stream = link().stream();
        var read = waiting(stream.read(ByteBuffer.allocate(1)));
        var write = waiting(stream.writeAll(ByteBuffer.allocate(TOO_MUCH)));
        stream.close();
        stream.close();
        assertThrows(ClosedChannelException.class, read::await);
        assertThrows(ClosedChannelException.class, write::await);
        assertThrows(ClosedChannelException.class, stream.read(ByteBuffer.allocate(1))::await);
        assertThrows(ClosedChannelException.class, stream.write(bytes("x"))::await);
        assertThrows(ClosedChannelException.class, stream::shutdownOutput);
    }

    @Test
    final void closingReleasesTheDescriptorThoughOtherSocketsStayOpen() throws Exception {
        link();
        link();
        Link link = link();
        int before = descriptors.added().size();
        link.stream().close();
        assertEquals(-1, link.peer().getInputStream().read());
        until(() -> descriptors.added().size() <= Math.max(0, before - 1));
    }

    @Test
    final void readerThatWasWokenDoesNotTouchTheSocketThatTookItsNumber() throws Exception {
        var listener = closeLater(TcpListener.bind(ANY_PORT));
        Socket nextPeer = dial(listener);
        send(nextPeer, "for the new socket");
        Link old = link();
        Future<Integer> read = old.stream().read(ByteBuffer.allocate(100));
        var polled = new AtomicBoolean();
        var woken = new CountDownLatch(1);
        var reused = new CountDownLatch(1);
        Future<Integer> heldUp = cx -> {
            if (polled.getAndSet(true)) {
                woken.countDown();
                reused.await();
            }
            return read.poll(cx);
        };
        var reader = waiting(heldUp);
        TcpStream next;
        try {
            send(old.peer(), "x");
            woken.await();
            old.stream().close();
            next = closeLater(listener.accept().await());
        } finally {
            reused.countDown();
        }
        assertThrows(ClosedChannelException.class, reader::await);
        assertEquals("for the new socket", read(next, 18));
    }

    @Test
    final void closingDuringWritesSendsNothingToTheNextSocket() throws Exception {
        var listener = closeLater(TcpListener.bind(ANY_PORT));
        for (int i = 0; i < 30; i++) {
            Socket peer = dial(listener);
            TcpStream stream = listener.accept().await();
            Socket nextPeer = dial(listener);
            var writer = onThread(() -> assertThrows(ClosedChannelException.class, () -> {
                while (true) {
                    stream.write(bytes("x")).await();
                }
            }));
            assertEquals("x", receive(peer, 1));
            stream.close();
            try (var _ = listener.accept().await()) {
                writer.get();
            }
            assertEquals(-1, nextPeer.getInputStream().read());
        }
    }

    @Test
    final void socketsAreServedWhileATaskHogsAWorker() throws Exception {
        var listener = closeLater(TcpListener.bind(ANY_PORT));
        var hogging = new CountDownLatch(1);
        var served = new CountDownLatch(1);
        Future<Boolean> hog = _ -> {
            hogging.countDown();
            served.await();
            return Poll.ready(true);
        };
        fork(hog);
        try {
            hogging.await();
            for (int i = 0; i < 2 * WORKERS; i++) { // some are on the hog's reactor
                Socket peer = dial(listener);
                var read = waiting(closeLater(listener.accept().await()).read(ByteBuffer.allocate(1)));
                send(peer, "x");
                assertEquals(1, read.await());
            }
        } finally {
            served.countDown();
        }
    }

    @Test
    final void closingARuntimeClosesItsSockets() throws Exception {
        TcpListener listener;
        TcpStream stream;
        Socket peer;
        try (var other = Roost.builder().workers(WORKERS).reactor(provider).build();
                var _ = other.enter()) {
            listener = TcpListener.bind(ANY_PORT);
            peer = dial(listener);
            stream = listener.accept().await();
        }
        assertEquals(-1, peer.getInputStream().read());
        assertThrows(ClosedChannelException.class, stream.read(ByteBuffer.allocate(1))::await);
        assertThrows(ClosedChannelException.class, listener.accept()::await);
    }
}
