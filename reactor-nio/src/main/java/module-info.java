/** The reactor that works on every system, with no native code of its own. */
@org.jspecify.annotations.NullMarked
module dev.roost.reactor.nio {
    requires transitive dev.roost.executor;

    exports dev.roost.reactor.nio;

    provides dev.roost.executor.spi.ReactorProvider with
            dev.roost.reactor.nio.NioProvider;
}
