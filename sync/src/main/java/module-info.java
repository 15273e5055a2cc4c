/** Channels, select, locks, streams and generators. */
@org.jspecify.annotations.NullMarked
module dev.roost.sync {
    requires transitive dev.roost.scope;
    requires org.slf4j;

    exports dev.roost.sync;
    exports dev.roost.sync.stream;
}
