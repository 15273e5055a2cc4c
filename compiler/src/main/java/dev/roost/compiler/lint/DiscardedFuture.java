package dev.roost.compiler.lint;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.LambdaExpressionTree;
import javax.lang.model.type.TypeKind;
import javax.tools.Diagnostic;

/** Finds {@code scope.join();}: a future that is made and dropped, and so never runs. */
final class DiscardedFuture extends Check {
    DiscardedFuture() {
        super("discarded", Diagnostic.Kind.ERROR);
    }

    @Override
    void inspect(Node node) {
        if (node.calls(call -> call.result().isLazy() && isDropped(node) && isNew(call) && !isMocked(call))
                && !Assertions.expectFailureOf(node)) {
            report(node, "This future is discarded, so its work never happens. Await it, or fork it in a scope.");
        }
    }

    @Override
    String waiver() {
        return "assign it to var _, or " + super.waiver();
    }

    private static boolean isDropped(Node node) {
        if (node.isFunction()) {
            return node.type().isVoidFunction();
        }
        return switch (node.parent().tree()) {
            case ExpressionStatementTree _ -> true;
            case LambdaExpressionTree _ -> node.parent().type().isVoidFunction();
            default -> false;
        };
    }

    // requireNonNull(future) and map.put(key, future) hand back a future that has an owner already.
    private static boolean isNew(Call call) {
        boolean generic = call.method().getReturnType().getKind() == TypeKind.TYPEVAR;
        return (!generic || call.runsFunction() || call.isAwait())
                && call.method().getAnnotationMirrors().stream()
                        .map(annotation -> annotation.getAnnotationType().asElement())
                        .noneMatch(type -> type.getSimpleName().contentEquals("CanIgnoreReturnValue"));
    }

    // verify(mock).load() names a call and makes none.
    private static boolean isMocked(Call call) {
        return call.receiver()
                .filter(receiver -> receiver.calls(source -> source.owner().isFromTestLibrary()))
                .isPresent();
    }
}
