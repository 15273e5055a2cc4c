package dev.roost.tests.io;

import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.ready;
import static dev.roost.tests.io.Payloads.noise;
import static dev.roost.tests.io.Payloads.text;
import static dev.roost.tests.io.Payloads.utf8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.io.AsyncFile;
import dev.roost.io.BufferedStream;
import dev.roost.io.ByteStreams;
import dev.roost.testkit.AsyncTest;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.io.TempDir;

class AsyncFileTest {
    @TempDir
    Path folder;

    @AsyncTest
    void copiesAFileAsAStream() throws Exception {
        byte[] content = noise(500_000);
        AsyncFile.writeAllBytes(folder.resolve("a"), content).await();
        try (var from = AsyncFile.open(folder.resolve("a")).await();
                var to = AsyncFile.open(folder.resolve("b"), CREATE_NEW, WRITE).await()) {
            assertThat(ByteStreams.copy(from, to).await()).isEqualTo(content.length);
        }
        assertThat(AsyncFile.readAllBytes(folder.resolve("b")).await()).isEqualTo(content);
    }

    @AsyncTest
    void namedPositionsLeaveTheFilesOwnAlone() throws Exception {
        Path path = folder.resolve("a");
        try (var file = AsyncFile.open(path, CREATE_NEW, READ, WRITE).await()) {
            file.writeAll(utf8("hello")).await();
            file.writeAll(utf8("J"), 0).await();
            file.writeAll(utf8(" world!!")).await();
            file.truncate(11).await();
            file.force().await();
            var word = ByteBuffer.allocate(9);
            file.read(word, 6).await();
            assertThat(text(word.flip())).isEqualTo("world");
            assertThat(file.size().await()).isEqualTo(11);
            file.seek(1).await();
            assertThat(new BufferedStream(file).readLine().await()).isEqualTo("ello world");
        }
        assertThat(AsyncFile.readString(path).await()).isEqualTo("Jello world");
    }

    @AsyncTest
    void droppedReadsNeitherCloseTheFileNorSkipLines() throws Exception {
        Path path = folder.resolve("a");
        AsyncFile.writeString(path, "0123456789\n".repeat(20_000)).await();
        try (var lines = new BufferedStream(AsyncFile.open(path).await())) {
            int count = 0;
            for (String line; (line = race(lines.readLine(), ready("dropped")).await()) != null; ) {
                line = line.equals("dropped") ? lines.readLine().await() : line;
                count += "0123456789".equals(line) ? 1 : 0;
            }
            assertThat(count).isEqualTo(20_000);
        }
    }

    @AsyncTest
    void aCancelledWriteHasNoEffect() {
        Path path = folder.resolve("a");
        assertThatThrownBy(() ->
                        AsyncFile.writeString(path, "x").timeout(Duration.ZERO).await())
                .isInstanceOf(TimeoutException.class);
        assertThatThrownBy(() -> AsyncFile.open(path).await()).isInstanceOf(NoSuchFileException.class);
    }
}
