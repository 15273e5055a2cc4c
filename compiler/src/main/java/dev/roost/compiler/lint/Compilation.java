package dev.roost.compiler.lint;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** One run of javac, and what has been learnt of its types. Only javac's thread uses it. */
final class Compilation {
    private final Trees trees;
    private final Map<Element, Lineage> lineages = new HashMap<>();
    private final Map<Element, Node> methods = new HashMap<>();
    private @Nullable Tree indexedClass;

    Compilation(JavacTask task) {
        trees = Trees.instance(task);
    }

    Trees trees() {
        return trees;
    }

    Optional<Node> declaration(Element method, Node topLevelClass) {
        if (!topLevelClass.is(indexedClass)) {
            indexedClass = topLevelClass.tree();
            methods.clear();
            topLevelClass
                    .descendants()
                    .filter(node -> node.tree() instanceof MethodTree)
                    .forEach(node -> node.element().ifPresent(element -> methods.put(element, node)));
        }
        return Optional.ofNullable(methods.get(method));
    }

    Lineage lineage(@Nullable TypeMirror type) {
        if (type == null) {
            return Lineage.NONE;
        }
        return switch (type.getKind()) {
            case DECLARED -> lineage(((DeclaredType) type).asElement());
            case TYPEVAR -> lineage(((TypeVariable) type).getUpperBound());
            case INTERSECTION -> new Lineage(classes(((IntersectionType) type).getBounds()));
            default -> Lineage.NONE;
        };
    }

    Lineage lineage(@Nullable Element element) {
        if (!(element instanceof TypeElement type)) {
            return Lineage.NONE;
        }
        Lineage lineage = lineages.get(type);
        if (lineage == null) {
            lineages.put(type, Lineage.NONE); // Erroneous code may inherit in a cycle.
            var classes = new ArrayList<>(List.of(type));
            classes.addAll(lineage(type.getSuperclass()).classes());
            classes.addAll(classes(type.getInterfaces()));
            lineage = new Lineage(classes);
            lineages.put(type, lineage);
        }
        return lineage;
    }

    private List<TypeElement> classes(List<? extends TypeMirror> types) {
        var classes = new ArrayList<TypeElement>();
        for (TypeMirror type : types) {
            classes.addAll(lineage(type).classes());
        }
        return classes;
    }
}
