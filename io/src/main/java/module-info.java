/** Sockets, TLS, buffering, files, processes and signals. */
@org.jspecify.annotations.NullMarked
module dev.roost.io {
    requires transitive dev.roost.executor;

    exports dev.roost.io;
}
