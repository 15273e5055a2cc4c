package dev.roost.compiler.lint;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** A place in an attributed syntax tree. In erroneous code it may have no type and no element. */
record Node(TreePath path, Compilation compilation) {
    Tree tree() {
        return path.getLeaf();
    }

    @SuppressWarnings("ReferenceEquality") // Trees have only their identity.
    boolean is(@Nullable Tree other) {
        return tree() == other;
    }

    Lineage type() {
        return compilation.lineage(compilation.trees().getTypeMirror(path));
    }

    Optional<Element> element() {
        return Optional.ofNullable(compilation.trees().getElement(path));
    }

    /** Tells whether this is the declaration of {@code element}, or a name for it. */
    boolean denotes(@Nullable Element element) {
        return element().filter(own -> own.equals(element)).isPresent();
    }

    /** Returns what this invokes or refers to, if it is an invocation, a {@code new} or a method reference. */
    Optional<Call> call() {
        return Call.at(this);
    }

    boolean calls(Predicate<Call> test) {
        return call().filter(test).isPresent();
    }

    boolean isFunction() {
        return tree() instanceof LambdaExpressionTree || tree() instanceof MemberReferenceTree;
    }

    boolean isBlock() {
        return isFunction() && type().isBlock();
    }

    Node child(Tree child) {
        return new Node(new TreePath(path, child), compilation);
    }

    Node parent() {
        return new Node(path.getParentPath(), compilation);
    }

    /** Returns this, its parent and so on, up to the top-level class. */
    Stream<Node> ancestry() {
        return Stream.iterate(this, node -> node.path.getParentPath() != null, Node::parent);
    }

    /** Returns this and its ancestors below its {@link #body()}. */
    Stream<Node> ancestryInBody() {
        return Stream.concat(Stream.of(this), parent().ancestry().takeWhile(node -> !node.isBody()));
    }

    /** Returns the innermost lambda, method or class around this. */
    Node body() {
        return parent().ancestry().filter(Node::isBody).findFirst().orElse(this);
    }

    Node topLevelClass() {
        return ancestry().toList().getLast();
    }

    /** Returns the outermost expression that merely passes this one's value on. */
    Node withWrappers() {
        return switch (parent().tree()) {
            case ParenthesizedTree _, TypeCastTree _ -> parent().withWrappers();
            case ConditionalExpressionTree choice when !is(choice.getCondition()) -> parent().withWrappers();
            default -> this;
        };
    }

    /** Returns the statements of the list that holds this one, itself included. */
    List<Node> siblings() {
        List<? extends Tree> statements = switch (parent().tree()) {
            case BlockTree block -> block.getStatements();
            case CaseTree label -> Objects.requireNonNullElse(label.getStatements(), List.of());
            default -> List.of();
        };
        return statements.stream().map(parent()::child).toList();
    }

    Optional<Node> nextStatement() {
        return siblings().stream().dropWhile(node -> !node.is(tree())).skip(1).findFirst();
    }

    /** Returns this and all below it, each after its parts: roughly the order of evaluation. */
    Stream<Node> descendants() {
        var found = new ArrayList<Node>();
        var _ = contains(node -> !found.add(node));
        return found.stream();
    }

    boolean contains(Predicate<Node> test) {
        return new TreeScanner<Boolean, TreePath>() {
            @Override
            public Boolean scan(@Nullable Tree tree, TreePath parent) {
                if (tree == null) {
                    return false;
                }
                var here = new TreePath(parent, tree);
                return reduce(tree.accept(this, here), false) || test.test(new Node(here, compilation));
            }

            @Override
            public Boolean reduce(@Nullable Boolean one, @Nullable Boolean other) {
                return (one != null && one) || (other != null && other);
            }
        }.scan(tree(), path.getParentPath());
    }

    void print(Diagnostic.Kind severity, String message) {
        compilation.trees().printMessage(severity, message, tree(), path.getCompilationUnit());
    }

    private boolean isBody() {
        return tree() instanceof LambdaExpressionTree || tree() instanceof MethodTree || tree() instanceof ClassTree;
    }
}
