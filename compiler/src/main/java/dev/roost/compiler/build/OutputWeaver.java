package dev.roost.compiler.build;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import dev.roost.compiler.weave.Hierarchy;
import dev.roost.compiler.weave.WeaveException;
import dev.roost.compiler.weave.Weaver;
import dev.roost.compiler.weave.Woven;
import dev.roost.compiler.weave.Woven.LargeBlock;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/** Weaves each class file as soon as javac has written it. */
final class OutputWeaver implements TaskListener {
    private final ProcessingEnvironment environment;
    private final Trees trees;
    private final SourceTypes types;
    private final Hierarchy hierarchy;
    private final Map<CompilationUnitTree, SourceLines> sources = new HashMap<>();

    OutputWeaver(ProcessingEnvironment environment) {
        this.environment = environment;
        trees = Trees.instance(environment);
        types = new SourceTypes(environment);
        hierarchy = new Hierarchy(types::describe);
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            // Generating code takes the trees apart, so what is needed of them is noted now.
            SourceLines lines =
                    sources.computeIfAbsent(event.getCompilationUnit(), unit -> new SourceLines(unit, trees, types));
            lines.read(event.getTypeElement());
        } else if (event.getKind() == TaskEvent.Kind.GENERATE) {
            SourceLines lines = sources.get(event.getCompilationUnit());
            if (lines != null && lines.hasWork()) {
                weave(event, lines);
            }
        }
    }

    private void weave(TaskEvent event, SourceLines lines) {
        TypeElement type = event.getTypeElement();

        try {
            URI uri = locate(type, event.getSourceFile().toUri());
            if (!isFile(uri)) {
                return; // the class is in memory, and its blocks will be woven on first use
            }
            Path classFile = Path.of(uri);
            Woven woven = Weaver.weave(Files.readAllBytes(classFile), hierarchy);
            ClassOutput.write(classFile, woven);
            for (LargeBlock block : woven.tooLarge()) {
                lines.warnOfSize(block);
            }
        } catch (WeaveException e) {
            lines.print(
                    Diagnostic.Kind.ERROR, e.place().getLineNumber(), "Cannot weave this async block: " + e.problem());
        } catch (IOException | TypeNotPresentException e) {
            environment.getMessager().printError("Cannot weave the async blocks of " + type + ": " + e);
        }
    }

    /** Without {@code -d}, javac puts a class beside its source, which the filer does not know. */
    private URI locate(TypeElement type, URI source) throws IOException {
        String file = ClassOutput.fileName(types.meet(type));
        CharSequence packageName =
                environment.getElementUtils().getPackageOf(type).getQualifiedName();
        URI output = environment
                .getFiler()
                .getResource(StandardLocation.CLASS_OUTPUT, packageName, file)
                .toUri();
        return isFile(output) && isFile(source) && !Files.exists(Path.of(output))
                ? Path.of(source).resolveSibling(file).toUri()
                : output;
    }

    private static boolean isFile(URI uri) {
        return "file".equals(uri.getScheme());
    }
}
