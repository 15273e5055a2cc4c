package dev.roost.compiler.build;

import com.sun.source.util.JavacTask;
import java.util.ServiceLoader;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Has javac weave the classes that it writes. It processes no annotation: it is a processor because only a processor can
 * find the class output.
 */
public final class WeavingProcessor extends AbstractProcessor {
    // The processors that -processor lists need not be services, so with that option there may be others unseen.
    private final boolean listedByName = StackWalker.getInstance()
            .walk(frames -> frames.anyMatch(frame -> frame.getClassName().endsWith("$NameProcessIterator")));

    private boolean claims;

    /** Creates the processor, as javac does. */
    public WeavingProcessor() {}

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        claims = !listedByName && isOnlyService();
        JavacTask task;
        try {
            task = JavacTask.instance(environment);
        } catch (IllegalArgumentException _) {
            environment
                    .getMessager()
                    .printNote(
                            "Roost weaves at build time only within javac itself, so async blocks will be woven on first use.");
            return;
        }
        task.addTaskListener(new OutputWeaver(environment));
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    /**
     * Once any processor runs, {@code -Xlint} warns of annotations that none claims, but claiming hides them from later
     * processors. So this one claims them just when it is the only one, and thus the only cause of the warning.
     */
    @Override
    @SuppressWarnings("DoNotClaimAnnotations")
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        return claims;
    }

    private static boolean isOnlyService() {
        return ServiceLoader.load(Processor.class, WeavingProcessor.class.getClassLoader()).stream()
                .allMatch(provider -> provider.type() == WeavingProcessor.class);
    }
}
