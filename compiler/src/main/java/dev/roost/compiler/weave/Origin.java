package dev.roost.compiler.weave;

import java.lang.constant.ClassDesc;
import org.jspecify.annotations.Nullable;

/** The method that some code is in, as its author sees it: lambdas count as part of the method around them. */
record Origin(ClassDesc type, String method, @Nullable String file) {
    StackTraceElement at(int line) {
        return new StackTraceElement(Names.binary(type), method, file, line);
    }
}
