package dev.roost.benchmarks.net;

import dev.roost.benchmarks.tasks.Measure;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;

/**
 * Runs one peer's server on loopback, with one thread, and prints its port. It answers the line {@code heap} with the
 * bytes of heap in use, and any other with the milliseconds that the JIT has taken. It ends when its input does.
 */
public final class Server {
    static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private Server() {}

    public static void main(String[] args) throws Exception {
        Protocol protocol = Protocol.valueOf(args[1]);
        int port = switch (args[0]) {
            case "roost-epoll" -> RoostServer.start("epoll", protocol);
            case "roost-nio" -> RoostServer.start("nio", protocol);
            case "netty-epoll" -> NettyServer.start(true, protocol);
            case "netty-nio" -> NettyServer.start(false, protocol);
            case "jdk" -> JdkServer.start(protocol);
            default -> throw new IllegalArgumentException("No server is called " + args[0]);
        };
        System.out.println(port);
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var compiler = ManagementFactory.getCompilationMXBean();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            System.out.println(line.equals("heap") ? Measure.usedHeap() : compiler.getTotalCompilationTime());
        }
        System.exit(0);
    }
}
