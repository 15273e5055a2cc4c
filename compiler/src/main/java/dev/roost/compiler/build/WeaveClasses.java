package dev.roost.compiler.build;

import dev.roost.compiler.weave.Hierarchy;
import dev.roost.compiler.weave.WeaveException;
import dev.roost.compiler.weave.Weaver;
import dev.roost.compiler.weave.Woven;
import dev.roost.compiler.weave.Woven.LargeBlock;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A command that weaves directories of class files in place, for builds that do not compile with javac. */
public final class WeaveClasses {
    private WeaveClasses() {}

    /** Weaves the given directories. Their dependencies must be on this program's class path. */
    public static void main(String[] arguments) throws IOException {
        List<Path> directories = Stream.of(arguments).map(Path::of).toList();
        if (directories.isEmpty() || !directories.stream().allMatch(Files::isDirectory)) {
            System.err.println("Usage: java -cp <Roost and other dependencies> " + WeaveClasses.class.getName()
                    + " <directory of classes>...");
            System.exit(2);
        }
        try {
            for (LargeBlock block : weave(directories)) {
                System.err.println("warning: " + block.place() + ": " + block.problem());
            }
        } catch (WeaveException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(1);
        } catch (TypeNotPresentException e) {
            System.err.println(
                    "error: " + e.typeName() + " or one of its supertypes is missing. Add it to the class path.");
            System.exit(1);
        }
    }

    /** Weaves the classes under {@code directories}, and returns the blocks that are too large for the JIT. */
    public static List<LargeBlock> weave(List<Path> directories) throws IOException {
        List<URL> urls = new ArrayList<>();
        List<Path> classFiles = new ArrayList<>();
        for (Path directory : directories) {
            urls.add(directory.toUri().toURL());
            try (Stream<Path> files = Files.walk(directory)) {
                files.filter(file -> file.toString().endsWith(".class"))
                        .sorted()
                        .forEach(classFiles::add);
            }
        }
        List<LargeBlock> tooLarge = new ArrayList<>();
        try (var loader = new URLClassLoader(urls.toArray(URL[]::new), WeaveClasses.class.getClassLoader())) {
            Hierarchy hierarchy = Hierarchy.of(loader);
            for (Path classFile : classFiles) {
                Woven woven = Weaver.weave(Files.readAllBytes(classFile), hierarchy);
                ClassOutput.write(classFile, woven);
                tooLarge.addAll(woven.tooLarge());
            }
        }
        return tooLarge;
    }
}
