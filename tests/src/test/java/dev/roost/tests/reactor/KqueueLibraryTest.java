package dev.roost.tests.reactor;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.reactor.kqueue.KqueueOnLinux;
import dev.roost.testkit.reactor.ReactorContract;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
        named = "roost.test.libkqueue",
        matches = ".+",
        disabledReason = "-Droost.test.libkqueue=/path/to/libkqueue.so runs it")
class KqueueLibraryTest extends ReactorContract {
    @Override
    protected ReactorProvider provider() {
        return KqueueOnLinux.library(System.getProperty("roost.test.libkqueue"));
    }
}
