/** JUnit extension, virtual time, simulation and the reactor contract suite. */
@org.jspecify.annotations.NullMarked
@SuppressWarnings("requires-automatic") // Awaitility has no module descriptor
module dev.roost.testkit {
    requires transitive dev.roost.scope;
    requires transitive org.junit.jupiter.api;
    requires dev.roost.io;
    requires jdk.net;
    requires static org.awaitility;

    exports dev.roost.testkit;
    exports dev.roost.testkit.reactor;

    opens dev.roost.testkit to
            org.junit.platform.commons;
    opens dev.roost.testkit.reactor to
            org.junit.platform.commons;

    uses dev.roost.executor.spi.ReactorProvider;
}
