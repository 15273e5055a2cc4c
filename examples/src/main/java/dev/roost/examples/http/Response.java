package dev.roost.examples.http;

import static dev.roost.executor.Async.async;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An HTTP response with a plain text body. */
public record Response(int status, String body) {
    public static Response ok(String body) {
        return new Response(200, body);
    }

    /** Returns a future that sends this, leaving out the body if the request was a HEAD. */
    Future<@Nullable Void> send(BufferedStream client, boolean headOnly, boolean last) {
        return async(() -> {
            byte[] content = body.getBytes(UTF_8);
            client.writeString("HTTP/1.1 " + status + (status == 200 ? " OK" : " ")
                            + "\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: " + content.length
                            + (last ? "\r\nConnection: close\r\n\r\n" : "\r\n\r\n"))
                    .await();
            if (!headOnly) client.writeAll(ByteBuffer.wrap(content)).await();
            client.flush().await();
        });
    }
}
