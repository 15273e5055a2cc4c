package dev.roost.compiler.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The rules in the {@code .grammar} resources. An unindented line names a symbol, and perhaps the argument that its
 * rules are for, or {@code *} for any. Each rule is a weight and Java text, continued on lines indented further. The
 * rules of {@code name.small} stand in for those of {@code name} once a program is big enough.
 *
 * <p>In a rule, {@code $T} is the argument; {@code $U}, {@code $N} and {@code $R} are a random type, numeric type and
 * reference type; and {@code $a} to {@code $z} are fresh names. <em>Facts</em> say what is in scope, such as {@code
 * var:int}, a mutable variable. A change to them lasts to the end of its braces or its rule. Between backquotes:
 *
 * <ul>
 *   <li>{@code symbol argument} expands a symbol, and {@code ^symbol argument} does so among the class's {@code members}.
 *   <li>{@code +fact text} adds a fact, and {@code -fact} removes all of that kind. A doubled sign makes the change last
 *       in the calling rule.
 *   <li>{@code ?fact} is the text of such a fact, and {@code !fact} expands that text. With none, another rule is tried.
 *   <li>{@code [} and {@code ]} are braces that do not show.
 * </ul>
 */
final class Grammar {
    record Rule(int weight, String text) {}

    private final Map<String, List<Rule>> rules = new HashMap<>();

    Grammar() {
        for (String file : List.of("programs", "statements", "expressions")) {
            for (String entry : read(file).replaceAll("(?m)^(#.*)?\n", "").split("\n(?=\\S)", -1)) {
                List<String> parts = List.of(entry.split("\n  (?=\\d)"));
                var alternatives = new ArrayList<Rule>();
                for (String rule : parts.subList(1, parts.size())) {
                    String[] weightAndText =
                            rule.strip().replace("\n    ", "\n").split(" ", 2);
                    alternatives.add(new Rule(Integer.parseInt(weightAndText[0]), weightAndText[1]));
                }
                rules.put(parts.getFirst(), alternatives);
            }
        }
    }

    List<Rule> rules(String symbol, String argument) {
        return Stream.of(symbol, symbol + " " + argument, symbol + " *")
                .flatMap(head -> rules.getOrDefault(head, List.of()).stream())
                .toList();
    }

    List<Rule> allRules() {
        return rules.values().stream().flatMap(List::stream).toList();
    }

    private static String read(String file) {
        try (var in = Grammar.class.getResourceAsStream(file + ".grammar")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
