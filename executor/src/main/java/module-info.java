/** Futures, cancellation, workers, timers and the reactor SPI. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("module") // the modules named in qualified exports are compiled later
module dev.roost.executor {
    requires transitive org.jspecify;
    requires java.management;
    requires jdk.jfr;
    requires org.slf4j;

    exports dev.roost.executor;
    exports dev.roost.executor.spi;
    exports dev.roost.executor.support;
    exports dev.roost.executor.dump to
            dev.roost.scope;
    exports dev.roost.executor.runtime to
            dev.roost.scope;
    exports dev.roost.executor.scheduler to
            dev.roost.scope;

    uses dev.roost.executor.Engine;
    uses dev.roost.executor.spi.BlockWeaver;
    uses dev.roost.executor.spi.Propagator;
    uses dev.roost.executor.spi.ReactorProvider;
    uses org.slf4j.spi.SLF4JServiceProvider;

    provides dev.roost.executor.Engine with
            dev.roost.executor.runtime.LocalEngine;
}
