package dev.roost.compiler.lint;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import javax.tools.Diagnostic;

/** Looks for one kind of mistake. A check that is in doubt stays silent. */
abstract class Check {
    private final String key;
    private final Diagnostic.Kind severity;

    Check(String name, Diagnostic.Kind severity) {
        this.key = "roost:" + name;
        this.severity = severity;
    }

    /** Called for every node of a class that uses Roost. */
    abstract void inspect(Node node);

    final void report(Node node, String message) {
        if (!isSuppressed(node)) {
            node.print(severity, "[" + key + "] " + message + " If you mean it, " + waiver() + ".");
        }
    }

    /** Tells how to say that the code is meant as it is. */
    String waiver() {
        return "add @SuppressWarnings(\"" + key + "\")";
    }

    final boolean isSuppressed(Node node) {
        return node.ancestry()
                .filter(each -> each.tree() instanceof VariableTree
                        || each.tree() instanceof MethodTree
                        || each.tree() instanceof ClassTree)
                .flatMap(declaration -> declaration.element().stream())
                .flatMap(element -> element.getAnnotationMirrors().stream())
                .filter(annotation -> annotation.getAnnotationType().toString().equals("java.lang.SuppressWarnings"))
                .anyMatch(annotation -> annotation.toString().contains('"' + key + '"'));
    }
}
