package dev.roost.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Figures by row and peer. Its last column says how many times better Roost is than the best of the others. */
final class Table {
    /** The column that shows what the kernel allows, and is no rival. */
    static final String LIMIT = "c";

    private final List<String> peers;
    private final Map<String, Map<String, Double>> rows = new LinkedHashMap<>();
    private final Set<String> rates = new HashSet<>();

    Table(List<String> peers) {
        this.peers = peers;
    }

    /** Adds a figure of which less is better. */
    void cost(String row, String peer, double figure) {
        System.err.printf(Locale.ROOT, "%s, %s: %.1f%n", row, peer, figure);
        rows.computeIfAbsent(row, _ -> new HashMap<>()).put(peer, figure);
    }

    /** Adds a figure of which more is better. */
    void rate(String row, String peer, double figure) {
        rates.add(row);
        cost(row, peer, figure);
    }

    Set<String> rows() {
        return rows.keySet();
    }

    /** Returns the peer, other than Roost, with the best figure in {@code row}. */
    Optional<String> bestPeer(String row) {
        return best(row, false).map(Map.Entry::getKey);
    }

    /** Returns how many times better Roost's best figure in {@code row} is than the best peer's. */
    Optional<Double> advantage(String row) {
        return best(row, true)
                .flatMap(ours -> best(row, false).map(theirs -> {
                    double ratio = theirs.getValue() / ours.getValue();
                    return rates.contains(row) ? 1 / ratio : ratio;
                }));
    }

    String markdown() {
        boolean compared = rows().stream().anyMatch(row -> advantage(row).isPresent());
        var text = new StringBuilder("| | " + String.join(" | ", peers) + (compared ? " | Roost's lead |\n" : " |\n"));
        text.append("|---|").repeat("--:|", peers.size() + (compared ? 1 : 0)).append('\n');
        rows.forEach((row, figures) -> {
            text.append("| ").append(row).append(" |");
            peers.forEach(
                    peer -> text.append(' ').append(format(figures.get(peer))).append(" |"));
            if (compared) {
                text.append(advantage(row)
                        .map(x -> String.format(Locale.ROOT, " %.2fx |", x))
                        .orElse(" |"));
            }
            text.append('\n');
        });
        return text.toString();
    }

    private Optional<Map.Entry<String, Double>> best(String row, boolean roost) {
        Comparator<Map.Entry<String, Double>> order = Map.Entry.comparingByValue();
        return requireNonNull(rows.get(row)).entrySet().stream()
                .filter(figure -> figure.getKey().startsWith("roost") == roost
                        && !figure.getKey().equals(LIMIT))
                .min(rates.contains(row) ? order.reversed() : order);
    }

    private static String format(@Nullable Double figure) {
        return figure == null ? "" : String.format(Locale.ROOT, figure < 20 ? "%.1f" : "%,.0f", figure);
    }
}
