/** The Linux reactor. */
@org.jspecify.annotations.NullMarked
module dev.roost.reactor.epoll {
    requires transitive dev.roost.reactor.posix;

    exports dev.roost.reactor.epoll;

    provides dev.roost.executor.spi.ReactorProvider with
            dev.roost.reactor.epoll.EpollProvider;
}
