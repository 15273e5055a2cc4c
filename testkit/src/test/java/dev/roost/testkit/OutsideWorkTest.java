package dev.roost.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.io.ChildProcess;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The clock waits for what Roost itself does on other threads. */
class OutsideWorkTest {
    @Simulation(runs = 20)
    void lookingUpANameTakesNoTime(VirtualTime time) throws Exception {
        try (var listener = TcpListener.bind(new InetSocketAddress("localhost", 0));
                var client = TcpStream.connect(
                                "localhost", listener.localAddress().getPort())
                        .timeout(ofSeconds(60))
                        .await()) {
            assertThat(client.remoteAddress()).isEqualTo(listener.localAddress());
            assertThat(time.elapsed()).isLessThan(ofSeconds(1));
        }
    }

    @AsyncTest
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The child is a POSIX program")
    void aChildsPipesTakeNoTime(VirtualTime time) throws Exception {
        String input = "x".repeat(500_000);
        var result = ChildProcess.run(new ProcessBuilder("cat"), input, input.length())
                .timeout(ofSeconds(60))
                .await();
        assertThat(result.stdout()).isEqualTo(input);
        assertThat(time.elapsed()).isZero();
    }
}
