package dev.roost.tests.io;

import static dev.roost.tests.io.EchoServer.ask;
import static dev.roost.tests.io.EchoServer.echoLines;
import static dev.roost.tests.io.Programs.after;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Roost;
import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import dev.roost.io.TcpStream;
import dev.roost.testkit.EachReactor;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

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

    @EachReactor
    void restsWhileOutOfDescriptorsAndThenAcceptsTheQueue() throws Exception {
        var command = Programs.java(Server.class, Roost.current().reactorName());
        command.command().addAll(0, List.of("sh", "-c", "ulimit -n " + LIMIT + " && exec \"$@\"", "sh"));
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
