package dev.roost.executor.dump;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Keeps users' text from breaking a line, a string or a terminal. The escapes are those of JSON. */
final class Escapes {
    private Escapes() {}

    static String json(@Nullable String text) {
        return text == null ? "null" : quoted(text);
    }

    static String quoted(String text) {
        return '"' + line(text).replace("\"", "\\\"") + '"';
    }

    static String line(String text) {
        StringBuilder out = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            switch (point) {
                case '\\' -> out.append("\\\\");
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> append(out, point);
            }
        });
        return out.toString();
    }

    private static void append(StringBuilder out, int point) {
        switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> {
                for (char unit : Character.toChars(point)) {
                    out.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            }
            default -> out.appendCodePoint(point);
        }
    }
}
