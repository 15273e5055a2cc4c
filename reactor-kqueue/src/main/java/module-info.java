/** The macOS and FreeBSD reactor. */
@org.jspecify.annotations.NullMarked
module dev.roost.reactor.kqueue {
    requires transitive dev.roost.reactor.posix;

    exports dev.roost.reactor.kqueue;

    provides dev.roost.executor.spi.ReactorProvider with
            dev.roost.reactor.kqueue.KqueueProvider;
}
