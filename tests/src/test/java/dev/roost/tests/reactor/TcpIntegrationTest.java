package dev.roost.tests.reactor;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.sleep;
import static dev.roost.tests.reactor.Machine.ANY_PORT;
import static java.net.StandardSocketOptions.SO_LINGER;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.roost.executor.Future;
import dev.roost.executor.Resource;
import dev.roost.executor.Roost;
import dev.roost.io.SocketOptions;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.scope.Scope;
import dev.roost.tests.support.Prerequisites;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** An echo server in async blocks, on each reactor by name, which must leave no descriptor or thread behind. */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.roost.tests.reactor.Machine#reactors")
class TcpIntegrationTest {
    private static final int WORKERS = 3;

    /** Room for jars that loading classes opens, and for what the JDK opens once and keeps. */
    private static final int JDK_DESCRIPTORS = 6;

    private final String reactor;
    private final AtomicInteger serving = new AtomicInteger();
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private Set<Thread> threadsBefore;
    private long descriptorsBefore;
    private Roost roost;
    private Resource entered;
    private Scope server;
    private TcpListener listener;

    TcpIntegrationTest(String reactor) {
        this.reactor = reactor;
    }

    @BeforeEach
    void startServer() throws IOException {
        threadsBefore = Thread.getAllStackTraces().keySet();
        descriptorsBefore = descriptors();
        roost = Roost.builder().workers(WORKERS).reactor(reactor).build();
        entered = roost.enter();
        listener = TcpListener.bind(ANY_PORT);
        server = Scope.supervised(failures::add);
        server.fork(serve());
    }

    private Future<Void> serve() {
        return async(() -> {
            try (var accepting = listener;
                    var clients = Scope.supervised(failures::add)) {
                while (true) {
                    TcpStream client = accepting.accept().await();
                    serving.incrementAndGet();
                    clients.fork(echo(client));
                }
            }
        });
    }

    private Future<Void> echo(TcpStream client) {
        return async(() -> {
            try (client) {
                var buffer = ByteBuffer.allocate(1024);
                while (client.read(buffer.clear()).await() >= 0) {
                    client.writeAll(buffer.flip()).await();
                }
            } finally {
                serving.decrementAndGet();
            }
        });
    }

    @AfterEach
    void stopAndCount() {
        try (var _ = roost;
                var _ = entered) {
            server.close();
            assertThat(serving).hasValue(0);
            assertThat(roost.metrics().sockets()).isZero();
            assertThat(roost.reactorName()).isEqualTo(reactor);
        }
        assertThat(descriptors()).isLessThanOrEqualTo(descriptorsBefore + JDK_DESCRIPTORS);
        soon().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("roost"))
                .isSubsetOf(threadsBefore));
    }

    @Test
    void echoesToManyClientsAtOnce() throws Exception {
        List<Callable<Void>> clients = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            var random = new Random(i);
            clients.add(() -> {
                try (Socket socket = dial()) {
                    for (int round = 0; round < 30; round++) {
                        byte[] message = new byte[1 + random.nextInt(20_000)];
                        random.nextBytes(message);
                        socket.getOutputStream().write(message);
                        assertThat(socket.getInputStream().readNBytes(message.length))
                                .isEqualTo(message);
                    }
                    socket.shutdownOutput();
                    assertThat(socket.getInputStream().read()).isEqualTo(-1);
                }
                return null;
            });
        }
        try (var threads = Executors.newCachedThreadPool()) {
            for (var client : threads.invokeAll(clients)) {
                client.get();
            }
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void resetFailsOneConnectionOnly() throws Exception {
        try (Socket healthy = dial()) {
            try (Socket rude = dial()) {
                soon().until(() -> serving.get() == 2);
                rude.setSoLinger(true, 0);
            }
            soon().untilAsserted(() -> assertThat(failures).singleElement().isInstanceOf(SocketException.class));
            healthy.getOutputStream().write(7);
            assertThat(healthy.getInputStream().read()).isEqualTo(7);
        }
    }

    @Test
    void cancellingTheServerClosesEveryConnection() throws Exception {
        try (Socket first = dial();
                Socket second = dial()) {
            soon().until(() -> serving.get() == 2);
            server.cancel();
            assertThat(first.getInputStream().read()).isEqualTo(-1);
            assertThat(second.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void readsThatTimeOutLoseNoBytes() throws Exception {
        int count = 200;
        ByteBuffer received = roost.run(async(() -> {
            var buffer = ByteBuffer.allocate(count);
            try (var stream = TcpStream.connect(listener.localAddress()).await();
                    var scope = Scope.open()) {
                scope.fork(() -> {
                    for (int i = 0; i < count; i++) {
                        stream.writeAll(ByteBuffer.wrap(new byte[] {(byte) i})).await();
                        sleep(ofMillis(i % 2)).await();
                    }
                });
                while (buffer.hasRemaining()) {
                    try {
                        stream.read(buffer).timeout(ofMillis(1)).await();
                    } catch (TimeoutException _) {
                        // Try again: nothing was taken.
                    }
                }
            }
            return buffer;
        }));
        for (int i = 0; i < count; i++) {
            assertThat(received.get(i)).isEqualTo((byte) i);
        }
    }

    @Test
    void holdsNineThousandConnectionsOpen() throws Exception {
        int count = 9_000;
        Prerequisites.require(
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        && unix.getMaxFileDescriptorCount() > 2 * count + 500,
                "a limit of 18,500 descriptors");
        List<SocketChannel> clients = new ArrayList<>();
        try {
            for (int i = 0; i < count; i++) {
                clients.add(SocketChannel.open(listener.localAddress()));
                clients.getLast().setOption(SO_LINGER, 0); // or each would hold a port for a minute
            }
            soon().until(() -> serving.get() == count);
            for (int i = 0; i < count; i++) {
                clients.get(i).write(ByteBuffer.allocate(Integer.BYTES).putInt(0, i));
            }
            for (int i = 0; i < count; i++) {
                byte[] reply = clients.get(i).socket().getInputStream().readNBytes(Integer.BYTES);
                assertThat(ByteBuffer.wrap(reply).getInt()).isEqualTo(i);
            }
            assertThat(failures).isEmpty();
        } finally {
            for (SocketChannel client : clients) {
                client.close();
            }
        }
    }

    @Test
    @Timeout(180)
    void hundredThousandConnectionsLeakNothing() throws Exception {
        try (var quiet = TcpListener.bind(ANY_PORT)) {
            churn(quiet, 1_000);
            long descriptors = descriptors();
            long direct = directMemory();
            long heap = liveHeap();
            churn(quiet, 99_000);
            soon().until(() -> descriptors() <= descriptors);
            assertThat(liveHeap() - heap).as("heap gained").isLessThan(1_500_000); // under one small object each
            assertThat(directMemory() - direct).as("native memory gained").isLessThan(1_000_000);
        }
    }

    /** Makes connections that each carry a byte. They end in a reset, which leaves no port waiting. */
    private void churn(TcpListener quiet, int connections) throws Exception {
        var abortive = SocketOptions.defaults().with(SO_LINGER, 0);
        int lanes = 20;
        roost.run(async(() -> {
            try (var scope = Scope.open()) {
                for (int lane = 0; lane < lanes; lane++) {
                    scope.fork(() -> {
                        for (int i = 0; i < connections / lanes; i++) {
                            try (var stream = TcpStream.connect(quiet.localAddress(), abortive)
                                    .await()) {
                                assertThat(stream.read(ByteBuffer.allocate(1)).await())
                                        .isOne();
                            }
                        }
                    });
                    scope.fork(() -> {
                        for (int i = 0; i < connections / lanes; i++) {
                            try (var stream = quiet.accept().await()) {
                                stream.writeAll(ByteBuffer.allocate(1)).await();
                                stream.readable().await();
                            }
                        }
                    });
                }
                scope.join().await();
            }
        }));
    }

    private Socket dial() throws IOException {
        return new Socket(ANY_PORT.getAddress(), listener.localAddress().getPort());
    }

    private static ConditionFactory soon() {
        return await().pollInSameThread()
                .pollDelay(ofMillis(0))
                .pollInterval(ofMillis(5))
                .atMost(ofSeconds(50));
    }

    private static long descriptors() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }

    /** All the native memory that a reactor allocates is in direct buffers. */
    private static long directMemory() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .map(MemoryPoolMXBean::getCollectionUsage)
                .mapToLong(usage -> usage == null ? 0 : usage.getUsed())
                .sum();
    }
}
