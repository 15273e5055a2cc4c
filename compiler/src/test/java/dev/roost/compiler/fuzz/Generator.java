package dev.roost.compiler.fuzz;

import dev.roost.compiler.fuzz.Grammar.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Expands the {@link Grammar} into the program of one seed. */
final class Generator {
    private static final List<String> NUMBERS =
            List.of("int", "int", "int", "long", "long", "double", "float", "byte", "short", "char");
    private static final List<String> REFERENCES = List.of("String", "String", "Object", "CharSequence", "Shape");
    private static final List<String> TYPES = Stream.of(NUMBERS, REFERENCES, List.of("boolean", "int[]"))
            .flatMap(List::stream)
            .toList();
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$[TUNRa-z]");
    private static final Pattern TOKEN = Pattern.compile("`([-+?!^]*)([^` ]*) ?([^`]*)`|[{}]|[^`{}]+");
    private static final Pattern GROWING =
            Pattern.compile("`(expr|condition|stmts?|declaration|guarded|risky|try|trySwitch|catch|arm)\\b");

    private record Fact(String kind, String text) {}

    /** Adds a fact, or else removes all of a kind. */
    private record Change(boolean adds, Fact fact) {
        List<Fact> applyTo(List<Fact> facts) {
            return adds
                    ? Stream.concat(facts.stream(), Stream.of(fact)).toList()
                    : facts.stream()
                            .filter(old -> !old.kind().split(":", 2)[0].equals(fact.kind()))
                            .toList();
        }
    }

    private static final class Expansion {
        final StringBuilder text = new StringBuilder();
        final StringBuilder members = new StringBuilder();
        final List<Change> lasting = new ArrayList<>();
        final List<Rule> rules = new ArrayList<>();
    }

    private final Grammar grammar;
    private final SplittableRandom random;
    private int names;

    private Generator(Grammar grammar, long seed) {
        this.grammar = grammar;
        this.random = new SplittableRandom(seed);
    }

    static Program generate(Grammar grammar, long seed) {
        var generator = new Generator(grammar, seed);
        Expansion program = generator
                .expand("program", "", List.of(), Math.exp(generator.random.nextDouble(2, 4.3)))
                .orElseThrow();
        return new Program(seed, program.text.toString(), program.rules);
    }

    private Optional<Expansion> expand(String symbol, String argument, List<Fact> facts, double fuel) {
        var candidates = new ArrayList<>(fuel < 1 ? grammar.rules(symbol + ".small", argument) : List.<Rule>of());
        if (candidates.isEmpty()) {
            candidates.addAll(grammar.rules(symbol, argument));
        }
        if (candidates.isEmpty()) {
            throw new IllegalStateException("No rule for " + symbol + " " + argument);
        }
        while (!candidates.isEmpty()) {
            Optional<Expansion> expansion = apply(draw(candidates), argument, facts, fuel);
            if (expansion.isPresent()) {
                return expansion;
            }
        }
        return Optional.empty();
    }

    private Optional<Expansion> apply(Rule rule, String argument, List<Fact> inherited, double fuel) {
        var result = new Expansion();
        result.rules.add(rule);
        long holes = GROWING.matcher(rule.text()).results().count();
        var outer = new ArrayDeque<List<Fact>>();
        List<Fact> facts = inherited;
        for (Matcher token = TOKEN.matcher(substitute(rule.text(), argument)); token.find(); ) {
            switch (token.group()) {
                case "{", "`[`" -> outer.push(facts);
                case "}", "`]`" -> facts = outer.pop();
                default -> {}
            }
            String sign = token.group(1);
            if (sign == null || token.group(2).matches("[\\[\\]]")) {
                result.text.append(sign == null ? token.group() : "");
                continue;
            }
            var subject = new Fact(token.group(2), token.group(3));
            if (sign.startsWith("+") || sign.startsWith("-")) {
                var change = new Change(sign.startsWith("+"), subject);
                facts = change.applyTo(facts);
                if (sign.length() == 2) {
                    result.lasting.add(change);
                }
                continue;
            }
            double share = holes == 0 ? fuel : (fuel - 1) / holes * random.nextDouble(0.4, 1.6);
            Optional<Expansion> part = resolve(sign, subject, facts, share, result);
            if (part.isEmpty()) {
                return Optional.empty();
            }
            result.members.append(part.get().members);
            (sign.equals("^") ? result.members.append('\n') : result.text).append(part.get().text);
            result.rules.addAll(part.get().rules);
            for (Change change : part.get().lasting) {
                facts = change.applyTo(facts);
            }
        }
        return Optional.of(result);
    }

    private Optional<Expansion> resolve(String sign, Fact subject, List<Fact> facts, double fuel, Expansion soFar) {
        return switch (sign) {
            case "?" -> recall(subject.kind(), facts).map(Generator::verbatim);
            case "!" ->
                recall(subject.kind(), facts)
                        .map(text -> text.split(" ", 2))
                        .flatMap(words -> expand(words[0], words[1], facts, fuel));
            case "^" -> expand(subject.kind(), subject.text(), List.of(), fuel);
            default ->
                subject.kind().equals("members")
                        ? Optional.of(verbatim(soFar.members))
                        : expand(subject.kind(), subject.text(), facts, fuel);
        };
    }

    private static Expansion verbatim(CharSequence text) {
        var expansion = new Expansion();
        expansion.text.append(text);
        return expansion;
    }

    private Optional<String> recall(String kind, List<Fact> facts) {
        List<String> texts = facts.stream()
                .filter(fact -> fact.kind().equals(kind))
                .map(Fact::text)
                .toList();
        return texts.isEmpty() ? Optional.empty() : Optional.of(pick(texts));
    }

    private String substitute(String text, String argument) {
        var chosen = new HashMap<String, String>();
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(match -> chosen.computeIfAbsent(match.group(), placeholder -> switch (placeholder) {
                    case "$T" -> argument;
                    case "$U" -> pick(TYPES);
                    case "$N" -> pick(NUMBERS);
                    case "$R" -> pick(REFERENCES);
                    default -> "v" + names++;
                }));
    }

    /** Removes and returns one rule, by weight. */
    private Rule draw(List<Rule> rules) {
        int ticket = random.nextInt(rules.stream().mapToInt(Rule::weight).sum());
        int index = 0;
        while ((ticket -= rules.get(index).weight()) >= 0) {
            index++;
        }
        return rules.remove(index);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
