package dev.roost.compiler.lint;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;

/** An invocation, a {@code new} or a method reference, with the method or constructor that it resolved to. */
record Call(Node node, ExecutableElement method) {
    static Optional<Call> at(Node node) {
        return switch (node.tree()) {
            case MethodInvocationTree _, NewClassTree _, MemberReferenceTree _ ->
                node.element()
                        .filter(ExecutableElement.class::isInstance)
                        .map(method -> new Call(node, (ExecutableElement) method));
            default -> Optional.empty();
        };
    }

    String name() {
        return method.getSimpleName().toString();
    }

    boolean isNamed(String... names) {
        return List.of(names).contains(name());
    }

    /** Returns the name to use in a message. */
    String label() {
        String owner = declarer().getSimpleName().toString();
        return isConstructor() ? "new " + owner + "()" : owner.isEmpty() ? name() + "()" : owner + "." + name() + "()";
    }

    /** Returns the class that declares the method. */
    Lineage owner() {
        return node.compilation().lineage(declarer());
    }

    String packageName() {
        Element element = method;
        while (element != null && !(element instanceof PackageElement)) {
            element = element.getEnclosingElement();
        }
        return element instanceof PackageElement found
                ? found.getQualifiedName().toString()
                : "";
    }

    /** Returns the type of what the call gives. */
    Lineage result() {
        if (!node.isFunction()) {
            return node.type();
        }
        return isConstructor() ? owner() : node.compilation().lineage(method.getReturnType());
    }

    Optional<Node> receiver() {
        return switch (node.tree()) {
            case MethodInvocationTree call
            when call.getMethodSelect() instanceof MemberSelectTree select ->
                Optional.of(node.child(select).child(select.getExpression()));
            case MemberReferenceTree reference -> Optional.of(node.child(reference.getQualifierExpression()));
            default -> Optional.empty();
        };
    }

    List<? extends Tree> arguments() {
        return switch (node.tree()) {
            case MethodInvocationTree call -> call.getArguments();
            case NewClassTree call -> call.getArguments();
            default -> List.of();
        };
    }

    /** Returns the method's source, if it is in the same top-level class. No other source is safe to read. */
    Optional<Node> declaration() {
        return node.compilation().declaration(method, node.topLevelClass());
    }

    boolean isAwait() {
        return isNamed("await", "awaitUnchecked") && method.getParameters().isEmpty() && owner().isFuture();
    }

    boolean isAsyncClose() {
        return isNamed("close") && method.getParameters().isEmpty() && owner().isAsyncCloseable();
    }

    /** Tells whether this calls the one method of a functional interface, such as {@code Supplier.get}. */
    boolean runsFunction() {
        return declarer().getKind() == ElementKind.INTERFACE
                && owner().function().filter(method::equals).isPresent();
    }

    private Element declarer() {
        return requireNonNull(method.getEnclosingElement());
    }

    private boolean isConstructor() {
        return method.getKind() == ElementKind.CONSTRUCTOR;
    }
}
