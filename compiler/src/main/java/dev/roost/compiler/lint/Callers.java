package dev.roost.compiler.lint;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;

/**
 * Works out whose stack a piece of code runs on. It follows a plain lambda through variables and the methods of its
 * own class, to where it is certainly called. One that is stored or handed to unknown code may run on any thread.
 */
final class Callers {
    private static final Set<String> EAGER_PACKAGES =
            Set.of("java.util", "java.util.stream", "java.util.regex", "java.util.concurrent.atomic");
    private static final Set<String> EAGER_CLASSES =
            Set.of("java.lang.Iterable", "java.lang.String", "java.lang.ScopedValue.Carrier", "java.util.Map");

    private static final String TASK_LOCAL = "dev.roost.scope.TaskLocal";

    /** These call their plain callbacks in a poll, whoever awaits. */
    private static final Set<String> POLLING_CLASSES = Set.of(
            "dev.roost.executor.Future",
            "dev.roost.sync.Retry",
            "dev.roost.sync.Select",
            "dev.roost.sync.Stages",
            "dev.roost.sync.stream.AsyncStream");

    private final Predicate<Node> goal;
    private final Set<Tree> followed = new HashSet<>();

    private Callers(Predicate<Node> goal) {
        this.goal = goal;
    }

    /** Tells whether {@code node} runs on the stack of an async block. For a method reference, that is its target. */
    static boolean runsInBlock(Node node) {
        return new Callers(Node::isBlock).reaches(node);
    }

    /** Like {@link #runsInBlock}, but also true within a function that is given to a method such as {@code Future.map}. */
    static boolean runsInPoll(Node node) {
        return new Callers(body -> body.isBlock() || (body.isFunction() && isPolled(body))).reaches(node);
    }

    private static boolean isPolled(Node function) {
        Node value = function.withWrappers();
        Node user = value.parent();
        return !user.isFunction()
                && user.calls(call -> call.arguments().contains(value.tree())
                        && takesCallback(call, call.arguments().indexOf(value.tree()))
                        && call.packageName().startsWith("dev.roost.")
                        && POLLING_CLASSES.stream().anyMatch(call.owner()::is));
    }

    /** Tells whether {@code node} runs on the stack of {@code method}. */
    static boolean runsIn(Node node, Node method) {
        return new Callers(body -> body.is(method.tree())).reaches(node);
    }

    private boolean reaches(Node node) {
        Node body = node.isFunction() ? node : node.body();
        return goal.test(body) || (body.isFunction() && !body.isBlock() && isCalled(body));
    }

    private boolean isCalled(Node function) {
        Node value = function.withWrappers();
        Node user = value.parent();
        return switch (user.tree()) {
            case VariableTree _ -> isCalledThrough(user);
            case MemberSelectTree _ -> user.parent().calls(Call::runsFunction) && reaches(user.parent());
            default -> user.calls(call -> !user.isFunction() && callsArgument(call, value)) && reaches(user);
        };
    }

    private boolean isCalledThrough(Node variable) {
        if (!followed.add(variable.tree())) {
            return false;
        }
        Element element = variable.element().orElse(null);
        return variable.body()
                .contains(use -> use.tree() instanceof IdentifierTree && use.denotes(element) && isCalled(use));
    }

    private boolean callsArgument(Call call, Node argument) {
        int index = call.arguments().indexOf(argument.tree());
        if (index < 0) {
            return false;
        }
        Node method = call.declaration().orElse(null);
        if (method != null && method.tree() instanceof MethodTree source) {
            var callee = new Callers(body -> body.is(source));
            callee.followed.addAll(followed);
            return index < source.getParameters().size()
                    && callee.isCalledThrough(
                            method.child(source.getParameters().get(index)));
        }
        return takesCallback(call, index)
                && (EAGER_PACKAGES.contains(call.packageName())
                        || call.owner().is(TASK_LOCAL)
                        || (call.packageName().startsWith("java.")
                                && EAGER_CLASSES.stream().anyMatch(call.owner()::is)));
    }

    // tasks.add(lambda) only stores it: there the parameter is a type variable or Object.
    private static boolean takesCallback(Call call, int index) {
        var parameters = call.method().getParameters();
        return index < parameters.size()
                && call.node()
                        .compilation()
                        .lineage(parameters.get(index).asType())
                        .function()
                        .isPresent();
    }
}
