package dev.roost.compiler.lint;

import com.sun.source.tree.SynchronizedTree;
import javax.tools.Diagnostic;

/** Finds a block that suspends inside {@code synchronized}. */
final class AwaitUnderMonitor extends Check {
    AwaitUnderMonitor() {
        super("monitor", Diagnostic.Kind.ERROR);
    }

    @Override
    void inspect(Node node) {
        if (Awaits.suspends(node) && node.ancestryInBody().anyMatch(AwaitUnderMonitor::holdsMonitor)) {
            report(
                    node,
                    Awaits.describe(node) + " is inside synchronized, but a block cannot suspend while it holds a"
                            + " monitor. Move it out, or use dev.roost.sync.Mutex.");
        }
    }

    // Suppressing this check does not get the block past the weaver.
    @Override
    String waiver() {
        return "hold the monitor on a thread, within Async.blocking(() -> ...)";
    }

    private static boolean holdsMonitor(Node node) {
        return node.parent().tree() instanceof SynchronizedTree statement && node.is(statement.getBlock());
    }
}
