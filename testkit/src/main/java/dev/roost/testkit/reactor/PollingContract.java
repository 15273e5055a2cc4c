package dev.roost.testkit.reactor;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.executor.spi.SocketEvents;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A reactor on its own, with the test in the worker's place. */
@SuppressWarnings("NullAway.Init") // set before each test
abstract class PollingContract extends Fixture {
    private static final long NAP_NANOS = 2_500_000; // not a whole number of milliseconds

    private Reactor reactor;
    private ServerSocket server;

    PollingContract(ReactorProvider provider) {
        super(provider);
    }

    private static final class Heard implements SocketEvents {
        volatile boolean readable;
        volatile boolean writable;

        @Override
        public void readable() {
            readable = true;
        }

        @Override
        public void writable() {
            writable = true;
        }
    }

    private record Link(RawStream stream, Heard heard, Socket peer) {}

    @BeforeEach
    final void open() throws IOException {
        reactor = closeLater(provider.open());
        server = closeLater(new ServerSocket(0, 50, LOOPBACK));
        server.setSoTimeout((int) PATIENCE.toMillis());
    }

    @Test
    final void passesItsSelfTest() throws IOException {
        provider.selfTest();
        assertEquals(0, reactor.socketCount());
    }

    @Test
    final void sleepsForTheWholeTimeoutWhenNothingHappens() throws IOException {
        assertFallsAsleep();
    }

    @Test
    final void wakeUpEndsTheNextPollOnly() throws IOException {
        reactor.wakeUp();
        reactor.wakeUp();
        pollForSomething();
        assertFallsAsleep();
    }

    @Test
    final void wakeUpEndsAPollThatHasNoLimit() throws Exception {
        var poller = onThread(() -> {
            reactor.poll(Long.MAX_VALUE);
            return true;
        });
        reactor.wakeUp();
        assertTrue(poller.get());
    }

    @Test
    final void noWakeUpIsLost() throws Exception {
        int rounds = 2_000;
        var work = new Semaphore(0);
        var done = new Semaphore(0);
        var poller = onThread(() -> {
            int taken = 0;
            while (taken < rounds) {
                if (work.tryAcquire()) {
                    taken++;
                    done.release();
                } else {
                    pollForSomething();
                }
            }
            return taken;
        });
        for (int i = 0; i < rounds; i++) {
            work.release();
            reactor.wakeUp();
            done.acquire();
        }
        assertEquals(rounds, poller.get());
    }

    @Test
    final void wakeUpOutlastsTheClosingOfASocket() throws IOException {
        RawListener listener = reactor.listen(ANY_PORT, 1, Map.of(), new Heard());
        reactor.wakeUp();
        listener.close();
        pollForSomething();
        assertEquals(0, reactor.socketCount());
    }

    @Test
    final void eventsOfManySocketsEachReachTheirOwn() throws IOException {
        List<Link> links = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            links.add(waitingToRead());
        }
        for (Link link : links) {
            send(link.peer(), "x");
        }
        pollUntil(() -> links.stream().allMatch(link -> link.heard().readable));
        assertEquals(links.size(), reactor.socketCount());
    }

    @Test
    final void shortReadDoesNotHideAnEndThatCameInTheSameEvent() throws IOException {
        Link link = waitingToRead();
        send(link.peer(), "last words");
        link.peer().shutdownOutput();
        assertEquals("last words", readAsTold(link, Integer.MAX_VALUE));
    }

    @Test
    final void shortReadAtUrgentDataDoesNotHideTheBytesAfterIt() throws IOException {
        Link link = waitingToRead();
        link.peer().setTcpNoDelay(true);
        send(link.peer(), "before");
        link.peer().sendUrgentData('!');
        send(link.peer(), "after");
        assertEquals("beforeafter", readAsTold(link, "beforeafter".length()));
    }

    /** Reads up to the end or {@code size}, waiting for an event whenever the stream promises one. */
    private String readAsTold(Link link, int size) throws IOException {
        var buffer = ByteBuffer.allocate(100);
        boolean promised = true;
        int count = 0;
        while (count >= 0 && buffer.position() < size) {
            if (promised) {
                pollUntil(() -> link.heard().readable);
            }
            link.heard().readable = false;
            count = link.stream().read(buffer);
            promised = count == 0 || link.stream().isDrained();
        }
        return text(buffer.flip());
    }

    @Test
    final void unreadBytesDoNotKeepItAwake() throws IOException {
        Link link = waitingToRead();
        send(link.peer(), "never read");
        pollUntil(() -> link.heard().readable);
        assertFallsAsleep();
    }

    @Test
    final void peerThatShutItsOutputDoesNotKeepItAwakeAndGetsALateReply() throws IOException {
        Link link = waitingToRead();
        link.peer().shutdownOutput();
        while (link.stream().read(ByteBuffer.allocate(8)) != -1) {
            pollForSomething();
        }
        assertFallsAsleep();
        assertEquals(4, link.stream().write(bytes("late")));
        assertEquals("late", receive(link.peer(), 4));
    }

    @Test
    final void resetSocketThatNobodyUsesDoesNotKeepItAwake() throws IOException {
        Link link = waitingToRead();
        reset(link.peer());
        pollUntil(() -> link.heard().readable);
        assertFallsAsleep();
    }

    @Test
    final void clientThatIsNotAcceptedDoesNotKeepItAwake() throws IOException {
        var heard = new Heard();
        RawListener listener = reactor.listen(ANY_PORT, 8, Map.of(), heard);
        assertNull(listener.accept(reactor, new Heard()));
        closeLater(new Socket(LOOPBACK, ((InetSocketAddress) listener.localAddress()).getPort()));
        pollUntil(() -> heard.readable);
        assertFallsAsleep();
    }

    @Test
    final void closingASocketSignalsBothEvents() throws IOException {
        Link link = waitingToRead();
        link.stream().close();
        link.stream().close();
        assertTrue(link.heard().readable && link.heard().writable);
        assertEquals(0, reactor.socketCount());
        assertThrows(ClosedChannelException.class, () -> link.stream().read(ByteBuffer.allocate(1)));
    }

    @Test
    final void closingItClosesItsSocketsAndRefusesNewOnes() throws IOException {
        Link link = waitingToRead();
        reactor.close();
        reactor.wakeUp();
        assertTrue(link.heard().readable && link.heard().writable);
        assertEquals(0, reactor.socketCount());
        assertEquals(-1, link.peer().getInputStream().read());
        assertThrows(ClosedChannelException.class, () -> link.stream().write(bytes("x")));
        assertThrows(ClosedChannelException.class, () -> reactor.listen(ANY_PORT, 1, Map.of(), new Heard()));
    }

    @Test
    final void wakingItWhileItClosesWritesToNoOtherSocket() throws Exception {
        var target = new AtomicReference<>(reactor);
        var stop = new AtomicBoolean();
        var waking = onThread(() -> {
            while (!stop.get()) {
                requireNonNull(target.get()).wakeUp();
            }
            return true;
        });
        try {
            for (int i = 0; i < 100; i++) {
                try (Reactor doomed = provider.open()) {
                    target.set(doomed);
                    doomed.poll(0); // so that the next wake-up is a real one
                }
                try (var first = SocketChannel.open(server.getLocalSocketAddress()); // these take its numbers
                        Socket second = server.accept()) {
                    first.shutdownOutput();
                    second.shutdownOutput();
                    assertEquals(-1, first.read(ByteBuffer.allocate(8)));
                    assertEquals(-1, second.getInputStream().read());
                }
            }
        } finally {
            stop.set(true);
            waking.get();
        }
    }

    /** Returns a connection whose last read would have blocked, and which has heard nothing since. */
    private Link waitingToRead() throws IOException {
        var heard = new Heard();
        RawStream stream = reactor.connect(server.getLocalSocketAddress(), Map.of(), heard);
        while (!stream.finishConnect()) {
            pollForSomething();
        }
        Socket peer = peer(server.accept());
        assertEquals(0, stream.read(ByteBuffer.allocate(1)));
        heard.readable = false;
        heard.writable = false;
        return new Link(stream, heard, peer);
    }

    /** Polls when an event or a wake-up is due. It has a limit of its own, as an interrupt may not end a native wait. */
    private void pollForSomething() throws IOException {
        long start = System.nanoTime();
        reactor.poll(PATIENCE.toNanos());
        assertTrue(System.nanoTime() - start < PATIENCE.toNanos(), "an event or a wake-up was lost");
    }

    private void pollUntil(BooleanSupplier condition) throws IOException {
        while (!condition.getAsBoolean()) {
            pollForSomething();
        }
    }

    /** A poll may end early now and then, but three in a row must soon last their whole time. */
    private void assertFallsAsleep() throws IOException {
        int streak = 0;
        for (int i = 0; i < 50; i++) {
            long start = System.nanoTime();
            reactor.poll(NAP_NANOS);
            streak = System.nanoTime() - start >= NAP_NANOS ? streak + 1 : 0;
            if (streak == 3) {
                return;
            }
        }
        fail("Polls keep ending early, so a worker would spin");
    }
}
