/** Sockets, TLS, buffering, files, processes and signals. */
@org.jspecify.annotations.NullMarked
module dev.roost.io {
    requires transitive dev.roost.executor;
    requires dev.roost.scope;
    requires dev.roost.sync;
    requires org.slf4j;

    exports dev.roost.io;
}
