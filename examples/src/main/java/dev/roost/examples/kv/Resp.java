package dev.roost.examples.kv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roost.executor.Async;
import dev.roost.executor.Future;
import dev.roost.io.BufferedStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Redis wire protocol. Its strings are any bytes, held here one to a char. */
final class Resp {
    static final String OK = "+OK\r\n";

    private static final int MAX_WORDS = 1_024;
    private static final int MAX_COMMAND = 256 * 1024;

    private Resp() {}

    /** Returns a future of the words of the client's next command, or of null if it has no more. */
    static Future<@Nullable List<String>> readCommand(BufferedStream client) {
        return Async.<@Nullable List<String>>async(() -> {
            String line = client.readLine().await();
            if (line == null) return null;
            if (!line.startsWith("*")) { // as typed into a terminal
                return line.isBlank()
                        ? List.of()
                        : List.of(new String(line.strip().getBytes(UTF_8), ISO_8859_1).split(" +", -1));
            }
            List<String> words = new ArrayList<>();
            int room = MAX_COMMAND;
            for (int count = size(line, "*", MAX_WORDS); count > 0; count--) {
                int length = size(client.readLine().await(), "$", room);
                room -= length;
                words.add(ISO_8859_1.decode(client.readExactly(length).await()).toString());
                if (!"".equals(client.readLine().await()))
                    throw new ProtocolException("a string is longer than it said");
            }
            return words;
        });
    }

    private static int size(@Nullable String line, String mark, int limit) throws ProtocolException {
        try {
            int size = line != null && line.startsWith(mark) ? Integer.parseInt(line.substring(1)) : -1;
            if (size >= 0 && size <= limit) return size;
        } catch (NumberFormatException _) {
            // reported below
        }
        throw new ProtocolException("expected " + mark + " and a number up to " + limit);
    }

    static String string(@Nullable String value) {
        return value == null ? "$-1\r\n" : "$" + value.length() + "\r\n" + value + "\r\n";
    }

    static String number(long value) {
        return ":" + value + "\r\n";
    }

    static String error(String message) {
        return "-ERR " + message.replaceAll("\\p{Cntrl}", " ") + "\r\n";
    }

    /** Returns a push message, whose {@code last} part is encoded already. */
    static String push(String kind, String channel, String last) {
        return "*3\r\n" + string(kind) + string(channel) + last;
    }
}
