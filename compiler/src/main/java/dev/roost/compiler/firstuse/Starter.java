package dev.roost.compiler.firstuse;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.roost.compiler.weave.Hierarchy;
import dev.roost.compiler.weave.Weaver;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Makes machines from the instances of one lambda. Blocks are serializable so that this is possible: their serial form
 * names their code, and lists what they have captured.
 */
final class Starter {
    private static final String AT_BUILD_TIME =
            "weave at build time, by putting dev.roost:roost-compiler on javac's annotation processor path.";
    private static final AtomicLong SERIAL = new AtomicLong();

    private final Class<?> lambda;
    private final MethodHandle serialForm;

    // Takes an array of the captured values and then the argument. Set once, under this object's monitor.
    private volatile @Nullable MethodHandle create;

    Starter(Class<?> lambda) {
        this.lambda = lambda;
        try {
            serialForm = lookupIn(lambda)
                    .findVirtual(lambda, "writeReplace", methodType(Object.class))
                    .asType(methodType(SerializedLambda.class, Serializable.class));
        } catch (NoSuchMethodException | IllegalAccessException e) {
            throw new IllegalStateException(
                    lambda.getName() + " implements a block type, but only a lambda or a method reference can be"
                            + " compiled to an async block. Write it as one.",
                    e);
        }
    }

    Object start(Serializable block, @Nullable Object argument) throws Throwable {
        var form = (SerializedLambda) serialForm.invokeExact(block);
        @Nullable Object[] values = new Object[form.getCapturedArgCount() + 1];
        for (int i = 0; i < values.length - 1; i++) {
            values[i] = form.getCapturedArg(i);
        }
        values[values.length - 1] = argument;
        MethodHandle known = create;
        return (Object) (known != null ? known : weave(form)).invokeExact(values);
    }

    private synchronized MethodHandle weave(SerializedLambda form) throws ReflectiveOperationException {
        if (create != null) {
            return create;
        }
        Class<?> host = Class.forName(form.getCapturingClass().replace('/', '.'), false, lambda.getClassLoader());
        Lookup inHost = lookupIn(host);
        List<Class<?>> defined = new ArrayList<>();
        for (byte[] classFile : extract(form, host).values()) {
            defined.add(inHost.defineClass(classFile));
        }
        Method factory = Arrays.stream(defined.getFirst().getDeclaredMethods())
                .filter(method -> method.getName().equals("create"))
                .findFirst()
                .orElseThrow();
        MethodHandle handle = inHost.unreflect(factory);
        int captures = form.getCapturedArgCount();
        if (factory.getParameterCount() == captures) {
            handle = MethodHandles.dropArguments(handle, captures, Object.class);
        }
        handle = handle.asSpreader(Object[].class, captures + 1).asType(methodType(Object.class, Object[].class));
        create = handle;
        return handle;
    }

    private static SequencedMap<String, byte[]> extract(SerializedLambda form, Class<?> host) {
        ClassLoader loader = requireNonNull(host.getClassLoader());
        byte[] classFile = read(loader, host.getName())
                .orElseThrow(() -> new IllegalStateException("Cannot weave an async block of " + host.getName()
                        + " on first use: its class loader does not offer the class file as a resource. Instead, "
                        + AT_BUILD_TIME));
        return Weaver.extract(
                        form, classFile, Hierarchy.of(loader), name -> read(loader, name), SERIAL.incrementAndGet())
                .orElseThrow(() -> new IllegalStateException("Cannot weave an async block of " + host.getName()
                        + " on first use: its class file has changed since it was loaded. Restart the program, or "
                        + AT_BUILD_TIME));
    }

    private static Optional<byte[]> read(ClassLoader loader, String binaryName) {
        try (InputStream in = open(loader, binaryName.replace('.', '/') + ".class")) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the class file of " + binaryName, e);
        }
    }

    /** A loader gives no stream both for a missing file and for one that it failed to open. Its URL tells which. */
    private static @Nullable InputStream open(ClassLoader loader, String resource) throws IOException {
        InputStream in = loader.getResourceAsStream(resource);
        URL unopened = in == null ? loader.getResource(resource) : null;
        return unopened == null ? in : unopened.openStream();
    }

    private static Lookup lookupIn(Class<?> type) {
        Starter.class.getModule().addReads(type.getModule());
        try {
            return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(
                    "Cannot weave the async blocks of " + type.getModule() + " on first use. Add \"opens "
                            + type.getPackageName() + " to dev.roost.compiler;\" to its module-info.java, or "
                            + AT_BUILD_TIME,
                    e);
        }
    }
}
