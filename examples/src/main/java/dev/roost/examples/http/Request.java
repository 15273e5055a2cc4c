package dev.roost.examples.http;

import static dev.roost.executor.Async.async;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import java.io.EOFException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP request.
 *
 * @param headers by lower-case name, with repeated ones joined by commas
 */
public record Request(String method, String target, String version, Map<String, String> headers, ByteBuffer body) {
    private static final int MAX_LINE = 8 * 1024;
    private static final int MAX_HEADERS = 64;
    private static final int MAX_BODY = 1 << 20;

    /** Returns a future of the client's next request, or of null if it has no more. */
    static Future<@Nullable Request> read(BufferedStream client) {
        return Async.<@Nullable Request>async(() -> {
            String line = client.readLine(MAX_LINE).await();
            while (line != null && line.isEmpty())
                line = client.readLine(MAX_LINE).await();
            if (line == null) return null;
            String[] start = line.split(" ", -1);
            if (start.length != 3 || !start[2].startsWith("HTTP/1.")) {
                throw new ProtocolException("Expected a line such as GET / HTTP/1.1");
            }
            Map<String, String> headers = readHeaders(client).await();
            int length = bodyLength(headers);
            if ("100-continue".equalsIgnoreCase(headers.get("expect"))) {
                client.writeString("HTTP/1.1 100 Continue\r\n\r\n").await();
                client.flush().await();
            }
            return new Request(
                    start[0],
                    start[1],
                    start[2],
                    headers,
                    client.readExactly(length).await());
        });
    }

    /** Returns the target without its query. */
    public String path() {
        return target.split("\\?", 2)[0];
    }

    boolean keepsAlive() {
        return version.equals("HTTP/1.1")
                && !headers.getOrDefault("connection", "")
                        .toLowerCase(Locale.ROOT)
                        .contains("close");
    }

    private static Future<Map<String, String>> readHeaders(BufferedStream client) {
        return async(() -> {
            Map<String, String> headers = new HashMap<>();
            for (int count = 0; count <= MAX_HEADERS; count++) {
                String line = client.readLine(MAX_LINE).await();
                if (line == null) throw new EOFException("The request ends within its headers");
                if (line.isEmpty()) return headers;
                int colon = line.indexOf(':');
                if (colon <= 0 || line.lastIndexOf(' ', colon) >= 0 || line.lastIndexOf('\t', colon) >= 0) {
                    throw new ProtocolException("Expected a header such as Name: value");
                }
                String name = line.substring(0, colon).toLowerCase(Locale.ROOT);
                headers.merge(name, line.substring(colon + 1).strip(), (first, next) -> first + "," + next);
            }
            throw new ProtocolException("Send at most " + MAX_HEADERS + " headers");
        });
    }

    private static int bodyLength(Map<String, String> headers) throws ProtocolException {
        if (headers.containsKey("transfer-encoding")) {
            throw new ProtocolException("Send a body with Content-Length, not Transfer-Encoding");
        }
        String length = headers.get("content-length");
        if (length == null) return 0;
        if (!length.matches("\\d{1,9}") || Integer.parseInt(length) > MAX_BODY) {
            throw new ProtocolException("Content-Length must be a number up to " + MAX_BODY);
        }
        return Integer.parseInt(length);
    }
}
