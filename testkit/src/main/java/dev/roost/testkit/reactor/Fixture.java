package dev.roost.testkit.reactor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;

/** What all the contract's tests share: closing what they opened, looking for leaks, and the JDK's side of things. */
abstract class Fixture {
    static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    /** Bounds the waits that the test's time limit, which interrupts, cannot end. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A library under a reactor may close its own descriptors from another thread. */
    private static final Duration RELEASE_LIMIT = Duration.ofSeconds(5);

    final ReactorProvider provider;
    final OpenDescriptors descriptors;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    Fixture(ReactorProvider provider) {
        this.provider = provider;
        this.descriptors = new OpenDescriptors(provider);
    }

    /** Closes {@code resource} after the test, before anything that was given earlier. */
    final <R extends AutoCloseable> R closeLater(R resource) {
        opened.push(resource);
        return resource;
    }

    /** Closes the JDK's end of a connection after the test, and bounds its reads. */
    final Socket peer(Socket socket) throws IOException {
        closeLater(socket).setSoTimeout((int) PATIENCE.toMillis());
        return socket;
    }

    @AfterEach
    final void closeAndLookForLeaks() throws Exception {
        closeAll();
        long start = System.nanoTime();
        until(() -> descriptors.added().isEmpty() || System.nanoTime() - start > RELEASE_LIMIT.toNanos());
        assertEquals(Set.of(), descriptors.added(), "descriptors left open");
    }

    @SuppressWarnings("try")
    private void closeAll() throws Exception {
        if (!opened.isEmpty()) {
            try (var _ = opened.removeLast()) {
                closeAll();
            }
        }
    }

    /** Runs {@code work} on a thread of its own. */
    static <T> FutureTask<T> onThread(Callable<T> work) {
        var task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().start(task);
        return task;
    }

    /** Waits for a condition. The test's time limit ends the wait if it never holds. */
    static void until(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(1);
        }
    }

    /** Closes a socket with a reset. */
    static void reset(Socket socket) throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    /** Returns a loopback address, or aborts the test if this host lacks it. */
    static InetAddress loopback(String literal) {
        InetAddress address = InetAddress.ofLiteral(literal);
        try (var _ = new ServerSocket(0, 1, address)) {
            return address;
        } catch (IOException e) {
            return abort("This host cannot use " + literal + ": " + e.getMessage());
        }
    }

    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    static String text(ByteBuffer bytes) {
        return UTF_8.decode(bytes).toString();
    }

    static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    static String receive(Socket socket, int size) throws IOException {
        return new String(socket.getInputStream().readNBytes(size), UTF_8);
    }
}
