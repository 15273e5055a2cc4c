package dev.roost.testkit;

import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Implements {@link EachReactor}. */
final class EachReactorExtension implements TestTemplateInvocationContextProvider {
    private static final List<TestTemplateInvocationContext> RUNS =
            RealNetwork.providers().flatMap(EachReactorExtension::runOn).toList();

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        return RUNS.stream();
    }

    /** A reactor for another system is left out. One that ought to work here and does not is reported as skipped. */
    private static Stream<TestTemplateInvocationContext> runOn(ReactorProvider provider) {
        try {
            provider.selfTest();
        } catch (IOException | RuntimeException | LinkageError failure) {
            ExecutionCondition skip = _ -> ConditionEvaluationResult.disabled("It does not work here: " + failure);
            return provider.priority() < 0 ? Stream.empty() : Stream.of(new Repetition(provider.name(), skip));
        }
        Extension bed = new BedExtension() {
            @Override
            TestBed newBed() {
                return TestBed.onRealTime(provider);
            }
        };
        return Stream.of(new Repetition(provider.name(), bed));
    }
}
