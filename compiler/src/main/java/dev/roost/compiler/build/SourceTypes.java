package dev.roost.compiler.build;

import dev.roost.compiler.weave.Hierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Answers the weaver's questions about classes from what javac knows. */
final class SourceTypes {
    private final Elements elements;
    private final Types types;
    private final Map<String, TypeElement> met = new HashMap<>(); // by binary name

    SourceTypes(ProcessingEnvironment environment) {
        elements = environment.getElementUtils();
        types = environment.getTypeUtils();
    }

    /** Tells whether {@code type} is serializable, as every block type is and few other targets of lambdas are. */
    boolean isSerializable(TypeMirror type) {
        return types.isSubtype(
                type,
                elements.getTypeElement(elements.getModuleElement("java.base"), "java.io.Serializable")
                        .asType());
    }

    /** Returns the binary name of {@code type}, and remembers it, since a local class cannot be looked up by name. */
    String meet(TypeElement type) {
        String name = elements.getBinaryName(type).toString();
        met.put(name, type);
        return name;
    }

    Optional<Hierarchy.Type> describe(String binaryName) {
        return Optional.ofNullable(find(binaryName)).map(type -> {
            List<TypeMirror> supertypes = new ArrayList<>(type.getInterfaces());
            supertypes.add(type.getSuperclass());
            Set<Modifier> modifiers = type.getModifiers();
            return new Hierarchy.Type(
                    modifiers.contains(Modifier.PUBLIC) || modifiers.contains(Modifier.PROTECTED),
                    !modifiers.contains(Modifier.FINAL) && !modifiers.contains(Modifier.SEALED),
                    names(supertypes),
                    names(type.getPermittedSubclasses()));
        });
    }

    private @Nullable TypeElement find(String binaryName) {
        return met.containsKey(binaryName) ? met.get(binaryName) : find(binaryName, 0);
    }

    /** Tries each dollar sign from {@code from} on both as the start of a member's name and as a part of a name. */
    private @Nullable TypeElement find(String name, int from) {
        int dollar = name.indexOf('$', from);
        if (dollar < 0) {
            return elements.getAllTypeElements(name).stream().findFirst().orElse(null);
        }
        TypeElement member = find(name.substring(0, dollar) + '.' + name.substring(dollar + 1), dollar + 1);
        return member != null ? member : find(name, dollar + 1);
    }

    private List<String> names(List<? extends TypeMirror> mirrors) {
        List<String> names = new ArrayList<>();
        for (TypeMirror type : mirrors) {
            if (type instanceof DeclaredType declared && declared.asElement() instanceof TypeElement element) {
                names.add(meet(element));
            }
        }
        return names;
    }
}
