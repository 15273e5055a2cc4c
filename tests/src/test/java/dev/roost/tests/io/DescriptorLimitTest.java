package dev.roost.tests.io;

import static dev.roost.tests.io.EchoServer.ask;
import static dev.roost.tests.io.EchoServer.echoLines;
import static dev.roost.tests.io.Programs.after;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Async;
import dev.roost.executor.BlockConsumer;
import dev.roost.executor.Roost;
import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import dev.roost.io.ServeOptions;
import dev.roost.io.TcpStream;
import dev.roost.testkit.EachReactor;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no ulimit")
class DescriptorLimitTest {
    private static final int LIMIT = 128;

    static final class Server {
        public static void main(String[] args) throws Exception {
            System.setProperty("roost.reactor", args[0]);
            loadClassesFromFolders();
            var listener = EchoServer.listen();
            System.out.println("port " + listener.localAddress().getPort());
            listener.serve(client -> echoLines(client).await()).await();
        }

        /** An application's jars stay open, but a build's class files would each need a descriptor. */
        private static void loadClassesFromFolders() throws Exception {
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                Path root = Path.of(entry);
                if (root.endsWith("classes") || root.endsWith("test-classes")) {
                    try (var files = Files.walk(root.resolve("dev"))) {
                        for (Path file : files.filter(Files::isRegularFile).toList()) {
                            String name = root.relativize(file).toString().replace('/', '.');
                            Class.forName(Server.class.getModule(), name.replace(".class", ""));
                        }
                    } catch (NoSuchFileException _) {
                        // A module with no classes.
                    }
                }
            }
        }
    }

    /** Leaves one descriptor, for its first client, and frees the rest once a handler has failed. */
    static final class UnwovenServer {
        public static void main(String[] args) throws Exception {
            Server.loadClassesFromFolders();
            Path folder = Path.of(args[0]);
            var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
            @SuppressWarnings("unchecked")
            var handler = (BlockConsumer<TcpStream>)
                    loader.loadClass("Greeter").getField("HANDLER").get(null);
            var listener = EchoServer.listen();
            Roost.current().run(Async.yieldNow()); // the runtime has started, as in any server that has clients
            var held = takeAllDescriptors(folder.resolve("Greeter.class"));
            held.removeLast().close();
            var options = ServeOptions.defaults().onFailure(failure -> {
                held.forEach(UnwovenServer::release);
                System.out.println("failed: " + failure + " / " + failure.getCause());
            });
            System.out.println("port " + listener.localAddress().getPort());
            listener.serve(options, handler).await();
        }

        private static List<InputStream> takeAllDescriptors(Path file) {
            List<InputStream> held = new ArrayList<>();
            try {
                while (true) {
                    held.add(Files.newInputStream(file));
                }
            } catch (IOException _) {
                return held;
            }
        }

        private static void release(InputStream file) {
            try {
                file.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static ProcessBuilder limited(Class<?> main, String argument) {
        var command = Programs.java(main, argument);
        command.command().add(1, "-XX:-UseDynamicNumberOfCompilerThreads"); // which opens files at odd moments
        command.command().addAll(0, List.of("sh", "-c", "ulimit -n " + LIMIT + " && exec \"$@\"", "sh"));
        return command;
    }

    @Test
    void aHandlerThatCouldNotBeWovenForLackOfDescriptorsServesLaterClients(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Greeter.java"), """
                public class Greeter {
                    public static final dev.roost.executor.BlockConsumer<dev.roost.io.TcpStream> HANDLER =
                            client -> client.writeAll(java.nio.ByteBuffer.wrap("hello".getBytes())).await();
                }
                """);
        String[] javac = {"-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac))
                .isZero();

        try (var child = ChildProcess.start(limited(UnwovenServer.class, folder.toString()), Duration.ZERO)
                .await()) {
            var output = new BufferedStream(child.stdio());
            int port = Integer.parseInt(after("port ", output));
            assertThat(greeting(port)).isEmpty();
            String failure = after("failed: ", output);
            assertThat(greeting(port)).isEqualTo("hello");
            assertThat(failure).containsIgnoringCase("too many open files");
        }
    }

    private static String greeting(int port) throws Exception {
        try (var client = TcpStream.connect("localhost", port).await()) {
            return Payloads.readText(client).await();
        }
    }

    @EachReactor
    void restsWhileOutOfDescriptorsAndThenAcceptsTheQueue() throws Exception {
        var command = limited(Server.class, Roost.current().reactorName());
        List<BufferedStream> clients = new ArrayList<>();
        try (var child = ChildProcess.start(command, Duration.ZERO).await()) {
            var output = new BufferedStream(child.stdio());
            int port = Integer.parseInt(after("port ", output));
            for (int i = 0; i < LIMIT; i++) {
                clients.add(
                        new BufferedStream(TcpStream.connect("localhost", port).await()));
                if (i == 0) {
                    ask(clients.getFirst(), "before").await();
                }
            }
            assertThat(after("Cannot accept", output)).containsIgnoringCase("too many open files");
            assertThat(ask(clients.getFirst(), "served").await()).isEqualTo("served");

            var server = ProcessHandle.of(child.pid()).orElseThrow();
            await("a rest").until(() -> {
                var before = server.info().totalCpuDuration().orElseThrow();
                Thread.sleep(300);
                return server.info()
                                .totalCpuDuration()
                                .orElseThrow()
                                .minus(before)
                                .toMillis()
                        <= 10;
            });

            for (BufferedStream client : clients) {
                assertThat(ask(client, "my turn").await()).isEqualTo("my turn");
                client.close();
            }
            server.destroy();
            assertThat(Payloads.readText(output).await()).doesNotContain("Cannot accept");
        } finally {
            clients.forEach(BufferedStream::closeNow);
        }
    }
}
