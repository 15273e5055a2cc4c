package dev.roost.io;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * A process and its descendants, who are noted before any signal, as orphans cannot be found afterwards. A handle
 * remembers its process's start time, so a reused id is never signalled. Its methods block.
 */
final class ProcessTree {
    private static final long MAX_PAUSE_MILLIS = 50;

    private final ProcessHandle root;
    private final Set<ProcessHandle> members = new LinkedHashSet<>(); // parents first, so that none restarts a child

    ProcessTree(ProcessHandle root) {
        this.root = root;
        members.add(root);
    }

    /** Asks all to terminate, and kills those that are left after {@code grace}, which is real time. */
    void stop(Duration grace) throws InterruptedException {
        long start = System.nanoTime();
        try {
            addDescendants();
            members.forEach(ProcessHandle::destroy);
            // Only a parent is told of an exit, so descendants have to be polled.
            for (long pause = 1;
                    anyRuns() && System.nanoTime() - start < TimeUnit.NANOSECONDS.convert(grace);
                    pause = Math.min(2 * pause, MAX_PAUSE_MILLIS)) {
                Thread.sleep(pause);
            }
        } finally {
            kill();
        }
    }

    void kill() {
        addDescendants();
        members.forEach(ProcessHandle::destroyForcibly);
    }

    private void addDescendants() {
        Set<ProcessHandle> found = new LinkedHashSet<>();
        for (ProcessHandle member : List.copyOf(members)) {
            if (!found.contains(member) && member.isAlive()) {
                member.descendants().forEach(found::add);
            }
        }
        members.addAll(found);
    }

    /** An orphan that nobody reaps, as in a container with no init, counts as alive for good, but has no command. */
    private boolean anyRuns() {
        return root.isAlive()
                || members.stream()
                        .anyMatch(member ->
                                member.isAlive() && member.info().command().isPresent());
    }
}
