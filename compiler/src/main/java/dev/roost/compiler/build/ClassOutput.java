package dev.roost.compiler.build;

import dev.roost.compiler.weave.Woven;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Puts woven classes on disk. */
final class ClassOutput {
    private ClassOutput() {}

    /** Writes the results of weaving {@code classFile} beside it. It is replaced last, so a failure leaves it usable. */
    static void write(Path classFile, Woven woven) throws IOException {
        for (Map.Entry<String, byte[]> entry : woven.classFiles().entrySet()) {
            Files.write(classFile.resolveSibling(fileName(entry.getKey())), entry.getValue());
        }
    }

    static String fileName(String binaryName) {
        return binaryName.substring(binaryName.lastIndexOf('.') + 1).concat(".class");
    }
}
