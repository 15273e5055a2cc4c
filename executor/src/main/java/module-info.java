/** Futures, cancellation, workers, timers and the reactor SPI. */
@org.jspecify.annotations.NullMarked
module dev.roost.executor {
    requires transitive org.jspecify;
    requires org.slf4j;

    exports dev.roost.executor;
    exports dev.roost.executor.spi;

    uses dev.roost.executor.Engine;
}
