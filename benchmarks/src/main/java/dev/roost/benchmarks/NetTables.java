package dev.roost.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.roost.benchmarks.Running.Load;
import dev.roost.benchmarks.net.Client;
import dev.roost.benchmarks.net.Keys;
import dev.roost.benchmarks.net.Protocol;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables of network loads. The server has one processor and the client another, and all traffic is on loopback. */
final class NetTables {
    private static final List<String> SERVERS = List.of("netty-epoll", "netty-nio", "jdk", "roost-epoll", "roost-nio");

    private static final List<Load> ECHO_LOADS =
            List.of(new Load(1, 64), new Load(64, 64), new Load(900, 64), new Load(9_000, 64), new Load(64, 16_384));
    private static final int IDLE_CONNECTIONS = 5_000;

    private final Filter filter;

    NetTables(Filter filter) {
        this.filter = filter;
    }

    /** One message in flight on each connection. */
    Table echo() throws Exception {
        compile("echo");
        compile("echoload");
        List<String> servers = filter.pick(
                Stream.concat(Stream.of(Table.LIMIT), SERVERS.stream()).toList());
        Table table = new Table(servers);
        for (String name : servers) {
            try (var server = new Running(name, Protocol.TCP)) {
                for (Load load : ECHO_LOADS) {
                    server.echo(load, 0.5);
                }
                for (Load load : ECHO_LOADS) {
                    String result = server.onceCompiled(() -> server.echo(load, 2));
                    table.rate(load + ", thousand round trips/s", name, number(result, "rps=") / 1e3);
                    table.cost(load + ", p99 µs", name, number(result, "p99_us="));
                }
            }
        }
        return table;
    }

    /** Other uses of the network. */
    Table wide() throws Exception {
        compile("echoload");
        new Command(Keys.creation().toArray()).output();
        List<String> servers = filter.pick(SERVERS);
        Table table = new Table(servers);
        for (String load : filter.pick(List.of("heap", "churn", "bulk", "tls", "udp", "http"))) {
            for (String name : servers) {
                switch (load) {
                    case "heap" -> table.rate("heap buffers, 64 x 1 KiB, thousand round trips/s", name, heapRate(name));
                    case "churn" ->
                        table.cost("connect, echo, reset: server µs", name, cpu(name, Protocol.TCP_HEAP, load));
                    case "bulk" ->
                        table.cost("1 GiB echoed: server µs a MiB", name, cpu(name, Protocol.TCP_BULK, load));
                    case "tls" ->
                        table.cost("TLS, 16 x 1 KiB: server µs a round trip", name, cpu(name, Protocol.TLS, load));
                    case "udp" ->
                        table.cost("UDP, 32 x 64 B: server µs a round trip", name, cpu(name, Protocol.UDP, load));
                    default -> http(name, table);
                }
            }
        }
        return table;
    }

    /** What a connection that says nothing costs. */
    Table idle() throws Exception {
        compile("echoload");
        List<String> servers = filter.pick(SERVERS);
        Table table = new Table(servers);
        for (String name : servers) {
            table.cost("bytes of heap", name, idleBytes(name));
        }
        return table;
    }

    private static double idleBytes(String name) throws Exception {
        try (var server = new Running(name, Protocol.TCP_IDLE)) {
            server.echo(new Load(64, 64), 0.5);
            long before = server.ask("heap");
            Process client = server.echoLoad(new Load(IDLE_CONNECTIONS, 64), 30)
                    .env("HOLD", 1)
                    .start();
            try {
                requireNonNull(client.inputReader().readLine(), "The client could not connect");
                return (double) (server.ask("heap") - before) / IDLE_CONNECTIONS;
            } finally {
                client.destroy();
            }
        }
    }

    private static double heapRate(String name) throws Exception {
        try (var server = new Running(name, Protocol.TCP_HEAP)) {
            return number(server.onceCompiled(() -> server.echo(new Load(64, 1024), 2)), "rps=") / 1e3;
        }
    }

    private static double cpu(String name, Protocol protocol, String load) throws Exception {
        try (var server = new Running(name, protocol)) {
            Command client = Command.java()
                    .add(Client.class.getName(), load, server.port, server.process.pid())
                    .onProcessor(1);
            return Double.parseDouble(server.onceCompiled(client::output));
        }
    }

    private static void http(String name, Table table) throws Exception {
        try (var server = new Running(name, Protocol.HTTP)) {
            String url = "http://127.0.0.1:" + server.port + "/";
            String result = server.onceCompiled(new Command("wrk", "-t1", "-c64", "-d2", url).onProcessor(1)::output);
            if (result.contains("errors") || result.contains("Non-2xx")) {
                throw new IOException(name + " failed under wrk:\n" + result);
            }
            table.rate(
                    "HTTP with `wrk`, 64 connections, thousand requests/s",
                    name,
                    number(result, "Requests/sec:") / 1e3);
            table.cost("HTTP: seconds that the JIT took before that", name, server.ask("jit") / 1e3);
        }
    }

    private static void compile(String program) throws Exception {
        new Command("cc", "-O2", "-o", "target/" + program, "native/c/" + program + ".c").output();
    }

    private static double number(String text, String label) {
        Matcher matcher =
                Pattern.compile(Pattern.quote(label) + "\\s*([\\d.]+)").matcher(text);
        if (!matcher.find()) {
            throw new IllegalStateException("No " + label + " in: " + text);
        }
        return Double.parseDouble(matcher.group(1));
    }
}
