/** All of Roost but the testkit. The reactors and the first-use weaver join it as services. */
module dev.roost {
    requires transitive dev.roost.io;
    requires transitive dev.roost.sync;
}
