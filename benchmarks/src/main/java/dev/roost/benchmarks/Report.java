package dev.roost.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.roost.benchmarks.tasks.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Measures Roost beside its peers, prints each table, and writes it into the manual's page on performance. Arguments
 * name the sections to run, all by default. {@code only=a,b} picks peers and workloads, and leaves the manual alone.
 */
public final class Report {
    private static final Path PAGE = Path.of("..", "docs", "performance.md");
    private static final Path CHART = Path.of("..", "docs", "performance.svg");

    private Report() {}

    public static void main(String[] args) throws Exception {
        List<String> wanted = new ArrayList<>();
        List<String> only = new ArrayList<>();
        for (String arg : args) {
            if (arg.startsWith("only=")) {
                only.addAll(List.of(arg.substring("only=".length()).split(",", -1)));
            } else {
                wanted.add(arg);
            }
        }
        Map<String, Callable<Table>> sections = sections(new Filter(only));
        if (!sections.keySet().containsAll(wanted)) {
            throw new IllegalArgumentException("The sections are " + sections.keySet() + ", not " + wanted);
        }
        for (String name : wanted.isEmpty() ? List.copyOf(sections.keySet()) : wanted) {
            Table table = requireNonNull(sections.get(name)).call();
            System.out.println("\n" + name + "\n\n" + table.markdown());
            if (only.isEmpty()) {
                publish(name, table);
            }
        }
    }

    private static Map<String, Callable<Table>> sections(Filter filter) {
        var tasks = new TaskTables(filter);
        var net = new NetTables(filter);
        Map<String, Callable<Table>> sections = new LinkedHashMap<>();
        sections.put("tasks", tasks::isolated);
        for (int workers : new int[] {1, 2, 8}) {
            sections.put("mixed-" + workers, () -> tasks.mixed(Workload.SPAWN, Workload.CANCEL, workers));
        }
        sections.put("wide", () -> tasks.mixed(Workload.THREAD_SCOPE, Workload.LATENESS, 2));
        sections.put("scale", tasks::scale);
        sections.put("startup", tasks::startup);
        sections.put("echo", net::echo);
        sections.put("net", net::wide);
        sections.put("idle", net::idle);
        return sections;
    }

    private static void publish(String name, Table table) throws IOException {
        String page = Files.readString(PAGE);
        String open = "<!-- " + name + " -->\n";
        int start = page.indexOf(open);
        if (start < 0) {
            throw new IllegalStateException(PAGE + " has no line " + open);
        }
        int end = page.indexOf("<!-- end -->", start);
        Files.writeString(PAGE, page.substring(0, start) + open + table.markdown() + page.substring(end));
        if (name.equals("tasks")) {
            Files.writeString(CHART, Chart.of(table));
        }
    }
}
