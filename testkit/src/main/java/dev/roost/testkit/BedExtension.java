package dev.roost.testkit;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Failures;
import dev.roost.executor.Roost;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** Gives each test a {@link TestBed}, and runs the test and the methods around it there. */
abstract class BedExtension implements BeforeEachCallback, InvocationInterceptor, ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(BedExtension.class);
    private static final Set<Class<?>> PARAMETERS =
            Set.of(Roost.class, VirtualTime.class, Network.class, RandomGenerator.class);

    abstract TestBed newBed();

    /** Returns what to report for a failure of the test. */
    Throwable explain(Throwable failure) {
        return failure;
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        context.getStore(NAMESPACE).put(TestBed.class, newBed());
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public <T extends @Nullable Object> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        List<T> result = new ArrayList<>();
        run(() -> result.add(invocation.proceed()), call, context);
        return result.getFirst();
    }

    /** A factory's tests share its bed, so they take turns even where JUnit would run them at once. */
    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> invocation, DynamicTestInvocationContext call, ExtensionContext context)
            throws Throwable {
        synchronized (bed(context)) {
            run(invocation, false, context); // JUnit applies no @Timeout to these
        }
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TestBed bed = context.getStore(NAMESPACE).remove(TestBed.class, TestBed.class);
        try {
            if (bed != null) {
                bed.finish();
            }
        } catch (Throwable failure) {
            throw Failures.rethrow(explain(failure));
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getDeclaringExecutable() instanceof Method
                && PARAMETERS.contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return bed(context)
                .part(type)
                .orElseThrow(() -> new ParameterResolutionException("This kind of test has no " + type.getSimpleName()
                        + ". VirtualTime comes with @AsyncTest and @Simulation, and Network and"
                        + " RandomGenerator with @Simulation."));
    }

    private void run(Invocation<?> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, hasTimeout(call, context), context);
    }

    private void run(Invocation<?> invocation, boolean hasTimeout, ExtensionContext context) throws Throwable {
        Duration limit = hasTimeout ? ChronoUnit.FOREVER.getDuration() : TestThread.DEFAULT_LIMIT;
        try {
            bed(context).run(invocation::proceed, limit);
        } catch (Throwable failure) {
            throw failure instanceof TestAbortedException ? failure : explain(failure);
        }
    }

    /** JUnit enforces {@code @Timeout} with an interrupt, which the bed reports like its own limit. */
    private static boolean hasTimeout(ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        return call.getExecutable().equals(context.getRequiredTestMethod())
                ? isWithinTimeout(context)
                : AnnotationSupport.isAnnotated(call.getExecutable(), Timeout.class);
    }

    private static boolean isWithinTimeout(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getElement(), Timeout.class)
                || context.getParent().filter(BedExtension::isWithinTimeout).isPresent();
    }

    private static TestBed bed(ExtensionContext context) {
        return requireNonNull(context.getStore(NAMESPACE).get(TestBed.class, TestBed.class));
    }
}
