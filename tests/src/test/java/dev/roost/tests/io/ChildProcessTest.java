package dev.roost.tests.io;

import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.tests.io.Payloads.readText;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static dev.roost.tests.io.Payloads.utf8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roost.executor.Async;
import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import dev.roost.io.ChildProcess.Result;
import dev.roost.io.LimitExceededException;
import dev.roost.scope.Scope;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The children are POSIX programs")
class ChildProcessTest {
    private static ProcessBuilder shell(String script) {
        return new ProcessBuilder("sh", "-c", script);
    }

    private static String firstLine(ChildProcess child) throws Exception {
        return new BufferedStream(child.stdio()).readLine().await();
    }

    @Test
    void argumentsStayText() throws Exception {
        String argument = "two words; $HOME `id` *";
        assertThat(ChildProcess.run(new ProcessBuilder("printf", "%s", argument))
                        .await())
                .isEqualTo(new Result(0, argument, ""));
    }

    @Test
    void fullPipesInAllThreeDirectionsDoNotDeadlock() throws Exception {
        String input = "grüße\n".repeat(100_000);
        Result result = ChildProcess.run(shell("yes | head -n 100000 >&2; cat; exit 3"), input, 1 << 20)
                .await();
        assertThat(result).isEqualTo(new Result(3, input, "y\n".repeat(100_000)));
    }

    @Test
    void inputThatCouldNotReachTheProgramIsRefused(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("input"), "from the file");
        var cat = new ProcessBuilder("cat").redirectInput(file.toFile());
        assertThatThrownBy(() -> ChildProcess.run(cat, "lost", 100).await()).hasMessageContaining("is redirected");
        assertThat(ChildProcess.run(cat).await().stdout()).isEqualTo("from the file");
    }

    @Test
    void aProgramMayIgnoreItsInput() throws Exception {
        assertThat(ChildProcess.run(shell("echo no"), "x".repeat(1_000_000), 100)
                        .await())
                .isEqualTo(new Result(0, "no\n", ""));
    }

    @Test
    void endlessOutputMeetsTheLimit() {
        assertThatThrownBy(() ->
                        ChildProcess.run(new ProcessBuilder("yes"), "", 100_000).await())
                .isInstanceOf(LimitExceededException.class);
    }

    @Test
    void aMissingProgramIsNamed(@TempDir Path folder) {
        var command = new ProcessBuilder(folder.resolve("absent").toString());
        assertThatIOException()
                .isThrownBy(() -> ChildProcess.run(command).await())
                .withMessageContaining("absent");
    }

    @Test
    void aDroppedReadLosesNothing() throws Exception {
        try (var child = ChildProcess.start(new ProcessBuilder("cat")).await()) {
            assertThat(race(child.stdio().read(ByteBuffer.allocate(9)), ready(-2))
                            .await())
                    .isEqualTo(-2);
            sendAndFinish(child.stdio(), utf8("kept")).await();
            assertThat(readText(child.stdio()).await()).isEqualTo("kept");
            assertThat(child.whenExited().await()).isZero();
        }
    }

    @Test
    void closingAsksFirstEvenWhileAWriteIsStuck() throws Exception {
        var child = ChildProcess.start(shell("trap 'exit 7' TERM; echo up; while :; do sleep 0.05; done"), ofMinutes(5))
                .await();
        try (child) {
            assertThat(firstLine(child)).isEqualTo("up");
            var flood = ByteBuffer.allocate(10_000_000);
            race(child.stdio().writeAll(flood), Async.sleep(ofMillis(50))).await();
        }
        assertThat(child.whenExited().await()).isEqualTo(7);
    }

    @Test
    void closingKillsAndReapsAFamilyThatIgnoresTheRequest() throws Exception {
        var child = ChildProcess.start(shell("trap '' TERM; sleep 100 & echo $!; wait"), ofMillis(50))
                .await();
        ProcessHandle grandchild;
        try (child) {
            grandchild = ProcessHandle.of(Long.parseLong(firstLine(child))).orElseThrow();
        }
        assertThat(ProcessHandle.of(child.pid())).isEmpty();
        assertThat(child.whenExited().await()).isEqualTo(128 + 9);
        await().until(() -> grandchild.info().command().isEmpty());
    }

    @Test
    void aDroppedRunLeavesNoProcess(@TempDir Path folder) throws Exception {
        Path pid = folder.resolve("pid");
        try (var scope = Scope.open()) {
            scope.fork(ChildProcess.run(
                    shell("echo $$ > new; mv new pid; exec sleep 100").directory(folder.toFile())));
            await().until(() -> Files.exists(pid));
        }
        assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())))
                .isEmpty();
    }

    @Test
    void aProcessThatNobodyReceivesIsKilled() throws Exception {
        var start = ChildProcess.start(new ProcessBuilder("sleep", "100"));
        var child = start.await();
        start.discard(child);
        assertThat(child.whenExited().await()).isEqualTo(128 + 9);
    }
}
