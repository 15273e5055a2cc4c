package dev.roost.testkit.reactor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.roost.executor.Future;
import dev.roost.executor.Poll;
import dev.roost.executor.Roost;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.io.ByteStream;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.scope.Task;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;

/** A fixture with a runtime current. It has two reactors, so that sockets pass between them. */
@SuppressWarnings("NullAway.Init") // set before each test
abstract class RuntimeFixture extends Fixture {
    static final int WORKERS = 2;

    Roost roost;
    private Scope scope;

    RuntimeFixture(ReactorProvider provider) {
        super(provider);
    }

    /** A stream under test, and the JDK's socket at its other end. */
    record Link(TcpStream stream, Socket peer) {}

    @BeforeEach
    final void startRuntime() {
        roost = closeLater(Roost.builder().workers(WORKERS).reactor(provider).build());
        closeLater(roost.enter());
        closeLater(() -> assertEquals(0, socketCount(), "sockets that the reactors still count"));
        scope = closeLater(Scope.supervised(_ -> {}));
    }

    final int socketCount() {
        return Math.toIntExact(roost.metrics().sockets());
    }

    final Link link() throws Exception {
        try (var listener = TcpListener.bind(ANY_PORT)) {
            Socket peer = dial(listener);
            return new Link(closeLater(listener.accept().await()), peer);
        }
    }

    final Socket dial(TcpListener listener) throws Exception {
        var peer = peer(new Socket(LOOPBACK, listener.localAddress().getPort()));
        peer.setTcpNoDelay(true);
        return peer;
    }

    /** Runs {@code future} as a task. */
    final <T extends @Nullable Object> Task<T> fork(Future<T> future) {
        return scope.fork(future);
    }

    /** Runs {@code future} as a task, and returns once it has had to wait. */
    final <T extends @Nullable Object> Task<T> waiting(Future<T> future) throws Exception {
        var ended = new CompletableFuture<Boolean>();
        Future<T> watched = cx -> {
            boolean pending = false;
            try {
                Poll<T> poll = future.poll(cx);
                pending = poll instanceof Poll.Pending;
                return poll;
            } finally {
                ended.complete(!pending);
            }
        };
        Task<T> task = fork(watched);
        assertFalse(ended.get(), "the operation ended where it should have waited");
        return task;
    }

    /** Cancels a task and waits for its end. */
    static void drop(Task<?> task) throws Exception {
        task.cancel();
        until(task::isDone);
    }

    /** Reads until {@code target} is full or the stream ends, and returns it flipped. */
    static ByteBuffer fill(ByteStream stream, ByteBuffer target) throws Exception {
        int count = 0;
        while (target.hasRemaining() && count >= 0) {
            count = stream.read(target).await();
        }
        return target.flip();
    }

    static String read(ByteStream stream, int size) throws Exception {
        return text(fill(stream, ByteBuffer.allocate(size)));
    }
}
