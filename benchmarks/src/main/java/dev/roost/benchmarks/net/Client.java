package dev.roost.benchmarks.net;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;

/**
 * Loads a server on loopback with one kind of work, first to warm it up and then once more, and prints the server's processor
 * time in microseconds for each operation. That figure holds even where this client is the slower side.
 */
public final class Client {
    private static final long RUN_NANOS = 2_000_000_000L;

    private final InetSocketAddress server;

    private Client(int port) {
        server = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    /** Takes the load, the server's port and its process id. */
    public static void main(String[] args) throws Exception {
        var client = new Client(Integer.parseInt(args[1]));
        ProcessHandle server = ProcessHandle.of(Long.parseLong(args[2])).orElseThrow();
        Callable<Long> load = switch (args[0]) {
            case "churn" -> () -> inParallel(4, client::churn);
            case "tls" -> () -> inParallel(16, client::tls);
            case "udp" -> client::udp;
            case "bulk" -> client::bulk;
            default -> throw new IllegalArgumentException("No load is called " + args[0]);
        };
        load.call(); // for this JVM's sake
        Duration before = server.info().totalCpuDuration().orElseThrow();
        long operations = load.call();
        Duration used = server.info().totalCpuDuration().orElseThrow().minus(before);
        System.out.println(used.toNanos() / 1e3 / operations);
    }

    private long churn() throws IOException {
        return repeat(() -> {
            try (var socket = new Socket(server.getAddress(), server.getPort())) {
                socket.setSoLinger(true, 0); // a reset leaves no port in TIME_WAIT
                roundTrip(socket, new byte[64]);
            }
        });
    }

    private long tls() throws Exception {
        try (var socket = Keys.context().getSocketFactory().createSocket(server.getAddress(), server.getPort())) {
            socket.setTcpNoDelay(true);
            return repeat(() -> roundTrip(socket, new byte[1024]));
        }
    }

    private long udp() throws IOException {
        try (var socket = new DatagramSocket(Server.LOOPBACK)) {
            socket.connect(server);
            socket.setSoTimeout(5_000);
            var packet = new DatagramPacket(new byte[64], 64);
            for (int i = 0; i < 32; i++) socket.send(packet);
            return repeat(() -> {
                socket.receive(packet);
                socket.send(packet);
            });
        }
    }

    /** Echoes 1 GiB, and returns the number of MiB. */
    private long bulk() throws Exception {
        try (var channel = SocketChannel.open(server);
                var writer = Executors.newSingleThreadExecutor()) {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            var written = writer.submit(() -> {
                var chunk = ByteBuffer.allocateDirect(1 << 18);
                for (int i = 0; i < 4096; i++) channel.write(chunk.clear());
                return channel.shutdownOutput();
            });
            var buffer = ByteBuffer.allocateDirect(1 << 18);
            for (long left = 1L << 30; left > 0; ) {
                int count = channel.read(buffer.clear());
                if (count < 0) throw new IOException(left + " bytes never came back");
                left -= count;
            }
            written.get();
            return 1024;
        }
    }

    private static void roundTrip(Socket socket, byte[] message) throws IOException {
        socket.getOutputStream().write(message);
        if (!Arrays.equals(socket.getInputStream().readNBytes(message.length), message)) {
            throw new IOException("Wrong echo");
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    private static long repeat(Step step) throws IOException {
        long count = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < RUN_NANOS; count++) step.run();
        return count;
    }

    private static long inParallel(int threads, Callable<Long> load) throws Exception {
        try (var pool = Executors.newFixedThreadPool(threads)) {
            long sum = 0;
            for (var result : pool.invokeAll(Collections.nCopies(threads, load))) sum += result.get();
            return sum;
        }
    }
}
