package dev.roost.testkit.reactor;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.io.TcpStream;
import dev.roost.scope.Task;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Reading and writing. */
abstract class TransferringContract extends RuntimeFixture {
    /** More than the system buffers for a peer that does not read. */
    static final int TOO_MUCH = 24 << 20;

    TransferringContract(ReactorProvider provider) {
        super(provider);
    }

    @Test
    final void everyKindOfBufferCarriesItsBytesAndNoOthers() throws Exception {
        List<IntFunction<ByteBuffer>> kinds = List.of(
                ByteBuffer::allocate,
                ByteBuffer::allocateDirect,
                size -> ByteBuffer.allocate(size + 9).slice(7, size),
                size -> ByteBuffer.allocateDirect(size + 9).slice(7, size),
                size -> Arena.ofAuto().allocate(size).asByteBuffer());
        Link link = link();
        for (IntFunction<ByteBuffer> kind : kinds) {
            for (int size : new int[] {1, 65_536, 300_001}) {
                byte[] data = noise(size);
                var sending = onThread(() -> {
                    link.peer().getOutputStream().write(data);
                    return link.peer().getInputStream().readNBytes(2 * size);
                });
                ByteBuffer buffer = kind.apply(size + 5).position(3).limit(3 + size);
                fill(link.stream(), buffer).position(3);
                link.stream().writeAll(buffer.asReadOnlyBuffer()).await();
                link.stream().writeAll(buffer).await();

                assertEquals(3 + size, buffer.position());
                assertEquals(3 + size, buffer.limit());
                assertEquals(0, buffer.clear().get(2) | buffer.get(3 + size));
                assertArrayEquals(data, Arrays.copyOf(sending.get(), size));
                assertArrayEquals(data, Arrays.copyOfRange(sending.get(), size, 2 * size));
            }
        }
    }

    @Test
    final void bufferThatCannotBeFilledLosesNothing() throws Exception {
        Link link = link();
        send(link.peer(), "kept");
        ByteBuffer freed;
        try (var arena = Arena.ofConfined()) {
            freed = arena.allocate(8).asByteBuffer();
        }
        assertThrows(IllegalStateException.class, link.stream().read(freed)::await);
        assertThrows(
                IllegalArgumentException.class,
                () -> link.stream().read(bytes("room").asReadOnlyBuffer()).await());
        assertEquals("kept", read(link.stream(), 4));
    }

    @Test
    final void emptyBuffersEndAtOnce() throws Exception {
        TcpStream stream = link().stream();
        drop(waiting(stream.read(ByteBuffer.allocate(1))));
        assertEquals(0, stream.read(ByteBuffer.allocate(0)).await());
        assertEquals(0, stream.write(ByteBuffer.allocate(0)).await());
        assertEquals(0, stream.write(new ByteBuffer[0]).await());
    }

    @Test
    final void readAfterAShortReadWaitsForLaterBytes() throws Exception {
        Link link = link();
        var buffer = ByteBuffer.allocate(100);
        for (int i = 0; i < 50; i++) {
            Task<Integer> read = waiting(link.stream().read(buffer));
            send(link.peer(), "x");
            assertEquals(1, read.await());
        }
    }

    @Test
    final void bytesLeftByAFullReadNeedNoNewEvent() throws Exception {
        Link link = link();
        var first = waiting(link.stream().read(ByteBuffer.allocate(2)));
        send(link.peer(), "abcdef");
        assertEquals(2, first.await());
        assertEquals("cd", read(link.stream(), 2));
        assertEquals("ef", read(link.stream(), 2));
    }

    @Test
    final void readableWaitsForBytesAndTakesNone() throws Exception {
        Link link = link();
        for (String message : List.of("a", "several")) {
            var readable = waiting(link.stream().readable());
            send(link.peer(), message);
            readable.await();
            link.stream().readable().await();
            assertEquals(message, read(link.stream(), message.length()));
        }
        var readable = waiting(link.stream().readable());
        link.peer().shutdownOutput();
        readable.await();
        assertEquals(-1, link.stream().read(ByteBuffer.allocate(1)).await());
    }

    @Test
    final void writeWaitsForASlowPeerWhileReadingGoesOn() throws Exception {
        Link link = link();
        byte[] data = noise(TOO_MUCH);
        var writing = waiting(link.stream().writeAll(ByteBuffer.wrap(data)));
        send(link.peer(), "meanwhile");
        assertEquals("meanwhile", read(link.stream(), 9));
        assertArrayEquals(data, link.peer().getInputStream().readNBytes(TOO_MUCH));
        writing.await();
    }

    @Test
    final void gatheringWriteSendsBuffersOfAllKindsInOrder() throws Exception {
        Link link = link();
        byte[] data = noise(8 << 20);
        int[] sizes = {0, 1, 700, 0, 65_535, 3, 200_000, 65_536, 12};
        List<ByteBuffer> pieces = new ArrayList<>();
        for (int start = 0, i = 0; start < data.length; i++) {
            int size = Math.min(i < 2_000 ? i % 3 : sizes[i % sizes.length], data.length - start);
            var piece = ByteBuffer.wrap(data, start, size);
            pieces.add(
                    i % 2 == 0
                            ? piece
                            : ByteBuffer.allocateDirect(size).put(piece).flip());
            start += size;
        }
        var writing = fork(link.stream().writeAll(pieces.toArray(ByteBuffer[]::new)));
        assertArrayEquals(data, link.peer().getInputStream().readNBytes(data.length));
        writing.await();
        assertFalse(pieces.stream().anyMatch(ByteBuffer::hasRemaining));
    }

    @Test
    final void droppedReadTakesNothing() throws Exception {
        Link link = link();
        var buffer = ByteBuffer.allocate(8);
        drop(waiting(link.stream().read(buffer)));
        send(link.peer(), "whole");
        assertEquals("whole", read(link.stream(), 5));
        assertEquals(0, buffer.position());
    }

    @Test
    final void droppedWriteShowsHowFarItGot() throws Exception {
        Link link = link();
        var data = ByteBuffer.allocate(TOO_MUCH);
        var writing = waiting(link.stream().writeAll(data));
        drop(writing);
        link.stream().shutdownOutput();
        assertTrue(data.hasRemaining());
        assertEquals(data.position(), link.peer().getInputStream().readAllBytes().length);
    }

    @Test
    final void secondReadOrWriteIsRefusedAndDisturbsNothing() throws Exception {
        Link link = link();
        var read = waiting(link.stream().read(ByteBuffer.allocate(8)));
        var write = waiting(link.stream().writeAll(ByteBuffer.allocate(TOO_MUCH)));
        assertThrows(IllegalStateException.class, link.stream().read(ByteBuffer.allocate(8))::await);
        assertThrows(IllegalStateException.class, link.stream().writeAll(bytes("x"))::await);
        send(link.peer(), "x");
        assertEquals(1, read.await());
        assertArrayEquals(new byte[TOO_MUCH], link.peer().getInputStream().readNBytes(TOO_MUCH));
        write.await();
    }

    @Test
    final void noWakeIsLostBetweenAThreadAndThePoller() throws Exception {
        Link link = link();
        int rounds = 3_000;
        var echo = onThread(
                () -> link.peer().getInputStream().transferTo(link.peer().getOutputStream()));
        var buffer = ByteBuffer.allocateDirect(16);
        for (int i = 0; i < rounds; i++) {
            link.stream().writeAll(buffer.clear().put((byte) i).flip()).await();
            assertEquals(1, link.stream().read(buffer.clear()).await());
            assertEquals((byte) i, buffer.get(0));
        }
        link.stream().finishOutput().await();
        assertEquals(rounds, echo.get());
    }
}
