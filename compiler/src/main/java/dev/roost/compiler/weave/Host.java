package dev.roost.compiler.weave;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A class in which blocks are written. */
final class Host {

    private final ClassModel model;
    private final Hierarchy hierarchy;
    private final Map<String, Body> bodies = new LinkedHashMap<>(); // by name and descriptor
    private final Map<Body, Body> creators = new HashMap<>(); // for each lambda, the method that makes it

    Host(ClassModel model, Hierarchy hierarchy) {
        this.model = model;
        this.hierarchy = hierarchy;
        for (MethodModel method : model.methods()) {
            if (method.code().isPresent() && !isDeserializer(method)) {
                bodies.put(key(method), new Body(method));
            }
        }
        for (Body body : bodies.values()) {
            for (int step = 0; step < body.size(); step++) {
                if (body.get(step) instanceof InvokeDynamicInstruction call
                        && call.bootstrapMethod().owner().equals(Names.LAMBDA_METAFACTORY)) {
                    lambda((DirectMethodHandleDesc) call.bootstrapArgs().get(1))
                            .ifPresent(lambda -> creators.putIfAbsent(lambda, body));
                }
            }
        }
    }

    /** Compilers add such methods to every class that has a serializable lambda. They repeat the lambdas' sites. */
    static boolean isDeserializer(MethodModel method) {
        return method.methodName().stringValue().startsWith("$deserializeLambda$");
    }

    /** Tells whether the class has a serializable lambda that is not a block. */
    boolean needsDeserializers() {
        for (MethodModel method : model.methods()) {
            if (isDeserializer(method)) {
                for (CodeElement element : method.code().orElseThrow()) {
                    if (element instanceof InvokeDynamicInstruction call && !BlockSite.matches(call, hierarchy)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    ClassModel model() {
        return model;
    }

    ClassDesc type() {
        return model.thisClass().asSymbol();
    }

    boolean isInterface() {
        return model.flags().has(AccessFlag.INTERFACE);
    }

    Optional<String> sourceFile() {
        return model.findAttribute(Attributes.sourceFile())
                .map(source -> source.sourceFile().stringValue());
    }

    Optional<Body> body(MethodModel method) {
        return Optional.ofNullable(bodies.get(key(method)));
    }

    /** Returns the code of a lambda, or nothing if {@code implementation} is the target of a method reference. */
    Optional<Body> lambda(DirectMethodHandleDesc implementation) {
        if (!implementation.owner().equals(type())
                || !implementation.methodName().startsWith("lambda$")) {
            return Optional.empty();
        }
        return Optional.ofNullable(bodies.get(implementation.methodName() + implementation.lookupDescriptor()))
                .filter(body -> body.method().flags().has(AccessFlag.SYNTHETIC));
    }

    Origin origin(Body body) {
        Body outermost = body;
        while (creators.containsKey(outermost)) {
            outermost = creators.get(outermost);
        }
        return new Origin(
                type(),
                outermost.method().methodName().stringValue(),
                sourceFile().orElse(null));
    }

    /** Returns the block that {@code step} makes, if it makes one. */
    Optional<BlockSite> site(Body body, int step) {
        return body.get(step) instanceof InvokeDynamicInstruction call && BlockSite.matches(call, hierarchy)
                ? Optional.of(BlockSite.of(call, origin(body), body.line(step)))
                : Optional.empty();
    }

    List<BlockSite> sites() {
        List<BlockSite> sites = new ArrayList<>();
        for (Body body : bodies.values()) {
            for (int step = 0; step < body.size(); step++) {
                site(body, step).ifPresent(sites::add);
            }
        }
        return sites;
    }

    private static String key(MethodModel method) {
        return method.methodName().stringValue().concat(method.methodType().stringValue());
    }
}
