package dev.roost.tests.io;

import static dev.roost.executor.Async.async;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.executor.Future;
import dev.roost.io.ByteStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Random;

/** Bytes for tests to send and to collect. */
final class Payloads {
    private Payloads() {}

    static ByteBuffer utf8(String text) {
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    static String text(ByteBuffer bytes) {
        return UTF_8.decode(bytes).toString();
    }

    static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static Future<Void> sendAndFinish(ByteStream stream, ByteBuffer... bytes) {
        return async(() -> {
            stream.writeAll(bytes).await();
            stream.finishOutput().await();
        });
    }

    static Future<byte[]> readToEnd(ByteStream stream, int bufferSize) {
        return async(() -> {
            var all = new ByteArrayOutputStream();
            var buffer = ByteBuffer.allocate(bufferSize);
            while (stream.read(buffer.clear()).await() >= 0) {
                all.write(buffer.array(), 0, buffer.position());
            }
            return all.toByteArray();
        });
    }

    static Future<String> readText(ByteStream stream) {
        return async(() -> new String(readToEnd(stream, 4096).await(), UTF_8));
    }
}
