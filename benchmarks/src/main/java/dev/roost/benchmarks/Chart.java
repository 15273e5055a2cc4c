package dev.roost.benchmarks;

import java.util.List;
import java.util.Locale;

/** Draws Roost's lead in each row of a table as a bar, in SVG. */
final class Chart {
    private static final int LEFT = 210;
    private static final int WIDTH = 400;
    private static final int TOP = 44;
    private static final int ROW = 26;

    private Chart() {}

    static String of(Table table) {
        List<String> rows = table.rows().stream()
                .filter(row -> table.advantage(row).isPresent())
                .toList();
        double most = rows.stream()
                .mapToDouble(row -> table.advantage(row).orElseThrow())
                .max()
                .orElse(1);
        double scale = WIDTH / Math.max(1, most);
        int bottom = TOP + rows.size() * ROW;
        var svg = new StringBuilder(format("""
                <svg xmlns="http://www.w3.org/2000/svg" width="740" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="12" y="24" font-weight="bold">Roost's lead over the best peer on each workload</text>
                """, bottom + 28));
        int y = TOP;
        for (String row : rows) {
            double lead = table.advantage(row).orElseThrow();
            svg.append(format(
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%.0f" height="18" fill="#3572a5"/>
                    <text x="%.0f" y="%d">%.1fx %s</text>
                    """,
                    LEFT - 8,
                    y + 14,
                    row,
                    LEFT,
                    y,
                    lead * scale,
                    LEFT + Math.max(1, lead) * scale + 6,
                    y + 14,
                    lead,
                    table.bestPeer(row).orElseThrow()));
            y += ROW;
        }
        return svg + format("""
                <path d="M%.0f %d V%d" stroke="#222" stroke-dasharray="3"/>
                <text x="%.0f" y="%d" text-anchor="middle">level</text>
                </svg>
                """, LEFT + scale, TOP - 4, bottom, LEFT + scale, bottom + 16);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
