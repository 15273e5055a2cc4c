package dev.roost.tests.io;

import static dev.roost.executor.Async.async;
import static dev.roost.tests.io.EchoServer.ask;
import static dev.roost.tests.io.EchoServer.echoLines;
import static dev.roost.tests.io.Programs.after;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import dev.roost.io.ServeOptions;
import dev.roost.io.ShutdownSignal;
import dev.roost.io.TcpStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
class ShutdownSignalTest {
    static final class Server {
        public static void main(String[] args) throws Exception {
            try (var signal = ShutdownSignal.watch(args[0].equals("hasty") ? ofMillis(100) : ofMinutes(5))) {
                if (args[0].equals("exit")) {
                    async(() -> System.exit(3)).await();
                }
                var listener = EchoServer.listen();
                System.out.println("port " + listener.localAddress().getPort());
                var stop = async(() -> {
                    signal.whenReceived().await();
                    System.out.println("stopping");
                });
                listener.serve(
                                ServeOptions.defaults().grace(ofMinutes(5)),
                                stop,
                                client -> echoLines(client).await())
                        .await();
                System.out.println("drained");
            }
        }
    }

    private interface Sequel {
        void run(BufferedStream client, BufferedStream output) throws Exception;
    }

    @Test
    void theExitWaitsForTheDrain() throws Exception {
        terminate("patient", (client, output) -> {
            assertThat(ask(client, "after").await()).isEqualTo("after");
            client.finishOutput().await();
            after("drained", output);
        });
    }

    @Test
    void theExitWaitsNoLongerThanTheLimit() throws Exception {
        terminate("hasty", (client, output) -> {
            after("has not finished", output);
            assertThat(client.readLine().await()).isNull();
        });
    }

    @Test
    void exitingFromInsideDoesNotDeadlock() throws Exception {
        assertThat(ChildProcess.run(Programs.java(Server.class, "exit")).await().exitCode())
                .isEqualTo(3);
    }

    private static void terminate(String mode, Sequel sequel) throws Exception {
        try (var child = ChildProcess.start(Programs.java(Server.class, mode)).await()) {
            var output = new BufferedStream(child.stdio());
            int port = Integer.parseInt(after("port ", output));
            try (var client =
                    new BufferedStream(TcpStream.connect("localhost", port).await())) {
                ask(client, "before").await();
                ProcessHandle.of(child.pid()).orElseThrow().destroy();
                if (mode.equals("patient")) {
                    after("stopping", output);
                }
                sequel.run(client, output);
                assertThat(child.whenExited().await()).isEqualTo(128 + 15);
            }
        }
    }
}
