package dev.roost.benchmarks;

import java.util.List;

/**
 * The peers and workloads that were asked for.
 *
 * @param names their names, mixed
 */
record Filter(List<String> names) {
    /** Returns those of {@code all} that are named, or all of them if none is. */
    List<String> pick(List<String> all) {
        List<String> named = all.stream().filter(names::contains).toList();
        return named.isEmpty() ? all : named;
    }
}
