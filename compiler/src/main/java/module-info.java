/** Compiles async blocks to state machines, at build time or on first use. It has no API: it is found as services. */
@org.jspecify.annotations.NullMarked
module dev.roost.compiler {
    requires dev.roost.executor;
    requires static jdk.compiler;
    requires java.compiler;

    uses javax.annotation.processing.Processor;

    provides dev.roost.executor.spi.BlockWeaver with
            dev.roost.compiler.firstuse.FirstUseWeaver;
    provides com.sun.source.util.Plugin with
            dev.roost.compiler.lint.Lints;
    provides javax.annotation.processing.Processor with
            dev.roost.compiler.build.WeavingProcessor;
}
