package dev.roost.stress;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.sleep;
import static dev.roost.executor.Async.yieldNow;

import dev.roost.executor.Future;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;

/** An echo server on loopback and its short-lived clients, both of which are cancelled at random moments. */
final class Churn {
    private static final int CLIENTS = 8;
    private static final int MEAN_PAUSE_MILLIS = 60;

    final LongAdder connections = new LongAdder();
    final LongAdder completed = new LongAdder();
    final Queue<Throwable> faults = new ConcurrentLinkedQueue<>();

    /** Churns for {@code duration}, and then cancels whatever is under way. */
    Future<Void> run(Duration duration) {
        return async(() -> {
            try (var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                    var scope = Scope.supervised(this::failed)) {
                scope.fork(serve(listener, scope));
                for (int i = 0; i < CLIENTS; i++) {
                    scope.fork(visitForever(listener.localAddress()));
                }
                sleep(duration).await();
            }
        });
    }

    /** A peer that is cancelled resets its connection, so those failures are part of the exercise. */
    private void failed(Throwable failure) {
        if (!(failure instanceof IOException || failure instanceof TimeoutException)) {
            faults.add(failure);
        }
    }

    private static Future<Void> serve(TcpListener listener, Scope scope) {
        return async(() -> {
            while (true) {
                TcpStream client = listener.accept().await();
                scope.fork(disturbed(echo(client)));
            }
        });
    }

    private static Future<Void> echo(TcpStream client) {
        return async(() -> {
            try (client) {
                var buffer = ByteBuffer.allocate(4096);
                while (client.read(buffer.clear()).await() >= 0) {
                    client.writeAll(buffer.flip()).await();
                }
            }
        });
    }

    private Future<Void> visitForever(InetSocketAddress address) {
        return async(() -> {
            while (true) {
                try (var scope = Scope.supervised(this::failed)) {
                    scope.fork(disturbed(visit(address)));
                    scope.join().await();
                }
                sleep(Duration.ofMillis(random(2 * MEAN_PAUSE_MILLIS))).await();
            }
        });
    }

    private Future<Void> visit(InetSocketAddress address) {
        return async(() -> {
            byte[] message = new byte[1 + random(16_384)];
            ThreadLocalRandom.current().nextBytes(message);
            var reply =
                    random(8) == 0 ? ByteBuffer.allocateDirect(message.length) : ByteBuffer.allocate(message.length);
            connections.increment();
            try (var stream = TcpStream.connect(address).await()) {
                stream.writeAll(ByteBuffer.wrap(message)).await();
                while (reply.hasRemaining()) {
                    if (stream.read(reply).await() < 0) {
                        return;
                    }
                }
                if (!reply.flip().equals(ByteBuffer.wrap(message))) {
                    throw new AssertionError("The echo differs from the message");
                }
                completed.increment();
                sleep(Duration.ofMillis(random(3))).await(); // leaves the server in a read
            }
        });
    }

    /** Half of the time, cancels {@code work} early, in one of the ways there are. */
    private static Future<Void> disturbed(Future<Void> work) {
        return switch (random(6)) {
            case 0 -> work.timeout(Duration.ofMillis(random(3)));
            case 1 -> race(work, yields(random(6)));
            case 2 ->
                async(() -> {
                    try (var scope = Scope.open()) {
                        scope.fork(work);
                        yields(random(6)).await();
                    }
                });
            default -> work;
        };
    }

    private static Future<Void> yields(int count) {
        return async(() -> {
            for (int i = 0; i < count; i++) {
                yieldNow().await();
            }
        });
    }

    private static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }
}
