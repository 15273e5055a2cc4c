package dev.roost.tests.diagnostics;

import static dev.roost.executor.Async.sleep;

import dev.roost.executor.Future;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What several of these suites need. */
final class Fixtures {
    static final Duration HOUR = Duration.ofHours(1);
    static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private Fixtures() {}

    static Future<Void> forever() {
        return sleep(HOUR);
    }

    static ConditionFactory eventually() {
        return Awaitility.await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
    }

    /** Returns {@code File.java:12} for the line of {@code test} that ends with the comment {@code mark}. */
    static String lineOf(Class<?> test, String mark) throws Exception {
        List<String> lines =
                Files.readAllLines(Path.of("src/test/java", test.getName().replace('.', '/') + ".java"));
        int index = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).endsWith("// " + mark))
                .findFirst()
                .orElseThrow();
        return test.getSimpleName() + ".java:" + (index + 1);
    }
}
