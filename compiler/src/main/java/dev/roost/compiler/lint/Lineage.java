package dev.roost.compiler.lint;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** A type and all its supertypes. They are known by name, so none of Roost's need be visible to the code at hand. */
final class Lineage {
    static final Lineage NONE = new Lineage(List.of());

    private static final Set<String> OBJECT_METHODS = Set.of("equals", "hashCode", "toString");

    private final Map<String, TypeElement> classes = new LinkedHashMap<>();
    private boolean fromRoost;

    Lineage(List<TypeElement> types) {
        for (TypeElement type : types) {
            String name = type.getQualifiedName().toString();
            classes.put(name, type);
            fromRoost |= name.startsWith("dev.roost.");
        }
    }

    Collection<TypeElement> classes() {
        return classes.values();
    }

    boolean is(String qualifiedName) {
        return classes.containsKey(qualifiedName);
    }

    boolean isFromRoost() {
        return fromRoost;
    }

    boolean isFuture() {
        return is("dev.roost.executor.Future");
    }

    boolean isTask() {
        return is("dev.roost.scope.Task");
    }

    /** Tells whether this is a future that does nothing unless it is awaited. */
    boolean isLazy() {
        return isFuture() && !isTask();
    }

    boolean isScope() {
        return is("dev.roost.scope.Scope");
    }

    boolean isAsyncCloseable() {
        return is("dev.roost.executor.AsyncCloseable");
    }

    boolean isBlock() {
        return is("dev.roost.executor.Block")
                || is("dev.roost.executor.VoidBlock")
                || is("dev.roost.executor.BlockFunction")
                || is("dev.roost.executor.BlockConsumer");
    }

    /** Tells whether this is the kind of callback that {@code assertThrows} and its like take. */
    boolean isFromTestLibrary() {
        return classes.keySet().stream().anyMatch(Lineage::isTestLibrary);
    }

    /** Returns the method that a lambda of this type implements, if there is exactly one. */
    Optional<ExecutableElement> function() {
        var methods = classes().stream()
                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                .toList();
        var open = methods.stream()
                .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
                .filter(method ->
                        !OBJECT_METHODS.contains(method.getSimpleName().toString()))
                .filter(method -> methods.stream().noneMatch(other -> other.isDefault() && alike(method, other)))
                .toList();
        return open.stream().findFirst().filter(first -> open.stream().allMatch(other -> alike(first, other)));
    }

    /** Tells whether a lambda of this type drops the value of its body. */
    boolean isVoidFunction() {
        return function()
                .filter(method -> method.getReturnType().getKind() == TypeKind.VOID)
                .isPresent();
    }

    private static boolean alike(ExecutableElement one, ExecutableElement other) {
        return one.getSimpleName().equals(other.getSimpleName())
                && one.getParameters().size() == other.getParameters().size();
    }

    private static boolean isTestLibrary(String name) {
        return List.of("org.junit.", "org.assertj.", "org.testng.", "org.mockito.", "org.jmock.").stream()
                .anyMatch(name::startsWith);
    }
}
