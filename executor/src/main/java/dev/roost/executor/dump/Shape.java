package dev.roost.executor.dump;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A subtree of a dump. Subtrees that look the same are one object, so comparing two is no recursion, and a million
 * identical tasks take the memory of one.
 */
public final class Shape {
    final Heading heading;
    final List<String> awaits;
    final Map<Shape, Integer> children; // each with the number of its copies, oldest first
    final long tasks;

    private Shape(Pool.Key key) {
        heading = key.heading;
        awaits = key.awaits;
        children = key.children;
        long sum = heading.kind().equals(Heading.TASK) ? 1 : 0;
        for (var child : children.entrySet()) {
            sum += child.getKey().tasks * child.getValue();
        }
        tasks = sum;
    }

    /** Makes the shapes of one dump, children before parents. */
    public static final class Pool {
        private record Key(Heading heading, List<String> awaits, Map<Shape, Integer> children) {}

        private final Map<Key, Shape> shapes = new HashMap<>();

        /** Creates an empty pool. */
        public Pool() {}

        /** Returns the one shape with these parts, which must not change afterwards. */
        public Shape of(Heading heading, List<String> awaits, Map<Shape, Integer> children) {
            return shapes.computeIfAbsent(new Key(heading, awaits, children), Shape::new);
        }
    }
}
