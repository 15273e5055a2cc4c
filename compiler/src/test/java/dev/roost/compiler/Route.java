package dev.roost.compiler;

import dev.roost.compiler.build.WeaveClasses;
import dev.roost.compiler.build.WeavingProcessor;
import java.io.IOException;
import java.util.List;
import org.assertj.core.api.Assertions;

/** The ways in which a block can get from source to machine. */
enum Route {
    JAVAC_AT_BUILD_TIME,
    JAVAC_ON_FIRST_USE,
    ECJ_AT_BUILD_TIME,
    ECJ_ON_FIRST_USE;

    private static final String LIBRARIES = Workspace.join(Workspace.RUNTIME, Workspace.pathOf(Assertions.class));

    boolean isEcj() {
        return this == ECJ_AT_BUILD_TIME || this == ECJ_ON_FIRST_USE;
    }

    /** Compiles the workspace, and returns what the compiler printed. */
    String build(Workspace workspace) throws IOException {
        String classes = workspace.classes().toString();
        String output = switch (this) {
            case JAVAC_AT_BUILD_TIME ->
                workspace
                        .javac(
                                "-g",
                                "-cp",
                                LIBRARIES,
                                "-d",
                                classes,
                                "-processorpath",
                                Workspace.pathOf(WeavingProcessor.class))
                        .succeeded();

            case JAVAC_ON_FIRST_USE ->
                workspace
                        .javac("-g", "-cp", LIBRARIES, "-d", classes, "-proc:none")
                        .succeeded();
            case ECJ_AT_BUILD_TIME, ECJ_ON_FIRST_USE -> workspace.ecj(LIBRARIES).succeeded();
        };
        if (this == ECJ_AT_BUILD_TIME) {
            WeaveClasses.weave(List.of(workspace.classes()));
        }
        return output;
    }
}
