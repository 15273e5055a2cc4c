package dev.roost.compiler.lint;

import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import java.util.List;

/** Runs the checks on each class that javac has analysed. It starts by itself wherever javac finds this jar. */
public final class Lints implements Plugin {
    private final List<Check> checks = List.of(
            new DiscardedFuture(),
            new UnawaitedResult(),
            new AwaitUnderMonitor(),
            new AwaitInPlainLambda(),
            new ScopeOutsideTry(),
            new BlockingCall(),
            new IndirectAwait(),
            new AwaitUnderLock(),
            new UnjoinedScope());

    /** Called by javac. */
    public Lints() {}

    @Override
    public String getName() {
        return "RoostLints";
    }

    @Override
    public boolean autoStart() {
        return true;
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        var compilation = new Compilation(task);
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                if (event.getKind() == TaskEvent.Kind.ANALYZE) {
                    analysed(event, compilation);
                }
            }
        });
    }

    // Only the event's own class may be read: its neighbours in the file may have no types yet, or be lowered already.
    private void analysed(TaskEvent event, Compilation compilation) {
        var file = new Node(new TreePath(event.getCompilationUnit()), compilation);
        for (Tree declaration : event.getCompilationUnit().getTypeDecls()) {
            Node type = file.child(declaration);
            if (type.denotes(event.getTypeElement()) && type.contains(Lints::usesRoost)) {
                type.descendants().forEach(node -> checks.forEach(check -> check.inspect(node)));
            }
        }
    }

    // Imports are no guide: service.load() discards a future without naming its type.
    private static boolean usesRoost(Node node) {
        return switch (node.tree().getKind()) {
            case METHOD_INVOCATION, NEW_CLASS, LAMBDA_EXPRESSION -> node.type().isFromRoost();
            case MEMBER_REFERENCE ->
                node.type().isFromRoost() || node.calls(call -> call.result().isFromRoost());
            default -> false;
        };
    }
}
