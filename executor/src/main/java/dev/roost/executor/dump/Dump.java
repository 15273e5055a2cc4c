package dev.roost.executor.dump;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** A runtime's task tree at about one moment. Immutable. */
public final class Dump {
    /** Deeper entries say their depth instead, so that the text of a long chain of tasks is not quadratic. */
    private static final int MAX_INDENT = 32;

    private final String runtime;
    private final Shape top;

    /** Creates the dump of the runtime named {@code runtime}, whose trees are the children of {@code top}. */
    public Dump(String runtime, Shape top) {
        this.runtime = runtime;
        this.top = top;
    }

    /** Returns the number of tasks, counting each folded copy. */
    public long taskCount() {
        return top.tasks;
    }

    /** Returns the dump for people to read. */
    public String toText() {
        StringBuilder out = new StringBuilder(runtime).append(": ").append(top.tasks);
        out.append(top.tasks == 1 ? " task\n" : " tasks\n");
        forEach((row, shape) -> {
            String indent = "  ".repeat(Math.min(row.depth, MAX_INDENT));
            out.append(indent).append(row.depth > MAX_INDENT ? "[depth " + row.depth + "] " : "");
            appendHeading(out.append(row.count > 1 ? row.count + " x " : ""), shape.heading);
            appendAwaits(out, indent, shape.awaits);
        });
        return out.toString();
    }

    /** Returns the dump as JSON. The entries are a flat list, since parsers limit nesting and trees do not. */
    public String toJson() {
        StringBuilder out = new StringBuilder("{\"runtime\":").append(Escapes.json(runtime));
        out.append(",\"tasks\":").append(top.tasks).append(",\"entries\":[");
        forEach((row, shape) -> {
            Heading heading = shape.heading;
            out.append(row.id == 0 ? "\n" : ",\n").append("{\"id\":").append(row.id);
            out.append(",\"parent\":").append(row.parent < 0 ? "null" : row.parent);
            out.append(",\"count\":").append(row.count);
            out.append(",\"kind\":").append(Escapes.json(heading.kind()));
            out.append(",\"name\":").append(Escapes.json(heading.name()));
            out.append(",\"state\":").append(Escapes.json(heading.state()));
            out.append(",\"cancelled\":").append(heading.cancelled());
            out.append(",\"forkedAt\":").append(Escapes.json(heading.forkedAt()));
            out.append(",\"awaits\":[");
            for (int i = 0; i < shape.awaits.size(); i++) {
                out.append(i == 0 ? "" : ",").append(Escapes.json(shape.awaits.get(i)));
            }
            out.append("]}");
        });
        return out.append("\n]}\n").toString();
    }

    private static void appendHeading(StringBuilder out, Heading heading) {
        out.append(heading.kind());
        if (heading.name() != null) {
            out.append(' ').append(Escapes.quoted(heading.name()));
        }
        out.append(' ').append(heading.state()).append(heading.cancelled() ? ", cancelled" : "");
        if (heading.forkedAt() != null) {
            out.append(", forked at ").append(Escapes.line(heading.forkedAt()));
        }
        out.append('\n');
    }

    private static void appendAwaits(StringBuilder out, String indent, List<String> lines) {
        for (int first = 0, end = 0; first < lines.size(); first = end) {
            String line = lines.get(first);
            while (end < lines.size() && lines.get(end).equals(line)) {
                end++;
            }
            out.append(indent).append("  | ").append(Escapes.line(line));
            out.append(end - first > 1 ? " (" + (end - first) + " times)\n" : "\n");
        }
    }

    private record Row(int id, int parent, int depth, int count) {}

    private interface Visitor {
        void visit(Row row, Shape shape);
    }

    /** Visits each entry before its children. */
    private void forEach(Visitor visitor) {
        record Level(int id, Iterator<Map.Entry<Shape, Integer>> rest) {}
        Deque<Level> levels = new ArrayDeque<>();
        levels.push(new Level(-1, top.children.entrySet().iterator()));
        for (int id = 0; !levels.isEmpty(); ) {
            Level level = levels.element();
            if (level.rest.hasNext()) {
                var child = level.rest.next();
                visitor.visit(new Row(id, level.id, levels.size() - 1, child.getValue()), child.getKey());
                levels.push(new Level(id++, child.getKey().children.entrySet().iterator()));
            } else {
                levels.pop();
            }
        }
    }
}
