package dev.roost.compiler.build;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.roost.compiler.weave.Woven.LargeBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** What the weaver needs of a source file: its local classes, and a lambda to point at for a line of a class file. */
final class SourceLines extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private static final String SIZE_WARNING = "roost:large";

    /** A lambda, its offset in the file, and the declarations around it. */
    private record Lambda(Tree tree, long start, List<Element> declarations) {}

    private final CompilationUnitTree unit;
    private final Trees trees;
    private final SourceTypes types;
    private final List<Lambda> lambdas = new ArrayList<>();
    private boolean hasWork;

    SourceLines(CompilationUnitTree unit, Trees trees, SourceTypes types) {
        this.unit = unit;
        this.trees = trees;
        this.types = types;
    }

    /** Notes a top-level class that has been analysed. */
    void read(TypeElement type) {
        ClassTree tree = trees.getTree(type);
        if (tree != null) {
            scan(new TreePath(new TreePath(unit), tree), null);
        }
    }

    /** Tells whether the file could have a block or a fork. */
    boolean hasWork() {
        return hasWork;
    }

    void warnOfSize(LargeBlock block) {
        int line = block.place().getLineNumber();
        Lambda lambda = firstFrom(line);
        if (lambda == null || lambda.declarations().stream().noneMatch(SourceLines::allowsSize)) {
            print(
                    Diagnostic.Kind.WARNING,
                    line,
                    block.problem() + " If speed does not matter here, add @SuppressWarnings(\"" + SIZE_WARNING
                            + "\").");
        }
    }

    void print(Diagnostic.Kind kind, int line, String message) {
        Lambda lambda = firstFrom(line);
        trees.printMessage(kind, message, lambda != null ? lambda.tree() : unit, unit);
    }

    @Override
    public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
        if (trees.getElement(getCurrentPath()) instanceof TypeElement type) {
            types.meet(type);
        }
        return super.visitClass(tree, null);
    }

    @Override
    public @Nullable Void visitLambdaExpression(LambdaExpressionTree tree, @Nullable Void unused) {
        if (mayBeBlock()) {
            note(tree);
        }
        return super.visitLambdaExpression(tree, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
        hasWork |= mayBeBlock();
        return super.visitMemberReference(tree, null);
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
        hasWork |= tree.getIdentifier().contentEquals("fork");
        return super.visitMemberSelect(tree, null);
    }

    private void note(LambdaExpressionTree tree) {
        hasWork = true;
        List<Element> declarations = new ArrayList<>();
        for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
            Tree leaf = path.getLeaf();
            if (leaf instanceof VariableTree || leaf instanceof MethodTree || leaf instanceof ClassTree) {
                Optional.ofNullable(trees.getElement(path)).ifPresent(declarations::add);
            }
        }
        lambdas.add(new Lambda(tree, trees.getSourcePositions().getStartPosition(unit, tree), declarations));
    }

    private boolean mayBeBlock() {
        TypeMirror target = trees.getTypeMirror(getCurrentPath());
        return target != null && types.isSerializable(target);
    }

    private @Nullable Lambda firstFrom(int line) {
        // With -g:none, neither javac nor the class file has lines.
        return lambdas.stream()
                .filter(lambda -> line < 0 || unit.getLineMap().getLineNumber(lambda.start()) >= line)
                .findFirst()
                .orElse(null);
    }

    private static boolean allowsSize(Element declaration) {
        SuppressWarnings suppressed = declaration.getAnnotation(SuppressWarnings.class);
        return suppressed != null && List.of(suppressed.value()).contains(SIZE_WARNING);
    }
}
