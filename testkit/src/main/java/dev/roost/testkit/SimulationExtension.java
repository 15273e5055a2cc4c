package dev.roost.testkit;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Implements {@link Simulation}. */
final class SimulationExtension implements TestTemplateInvocationContextProvider {
    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getElement(), Simulation.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        int runs = AnnotationSupport.findAnnotation(context.getElement(), Simulation.class)
                .orElseThrow()
                .runs();
        var failed = new AtomicBoolean();
        return Seeds.upTo(runs)
                .takeWhile(_ -> !failed.get())
                .mapToObj(seed -> new Repetition("seed " + seed, new Seeded(seed, failed)));
    }

    private static final class Seeded extends BedExtension {
        private final long seed;
        private final AtomicBoolean failed;

        Seeded(long seed, AtomicBoolean failed) {
            this.seed = seed;
            this.failed = failed;
        }

        @Override
        TestBed newBed() {
            return TestBed.simulated(seed);
        }

        @Override
        Throwable explain(Throwable failure) {
            failed.set(true);
            return Seeds.failure(seed, failure);
        }
    }
}
