package dev.roost.tests.reactor;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.reactor.epoll.EpollProvider;
import dev.roost.reactor.kqueue.KqueueOnLinux;
import dev.roost.reactor.kqueue.KqueueProvider;
import dev.roost.reactor.nio.NioProvider;
import dev.roost.reactor.posix.Platform;
import dev.roost.testkit.reactor.ReactorContract;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledIfSystemProperty(named = "roost.test.libkqueue", matches = ".+", disabledReason = "-Droost.test.libkqueue=/path/to/libkqueue.so runs it")
class KqueueLibraryTest extends ReactorContract {
    @Override
    protected ReactorProvider provider() {
        return KqueueOnLinux.library(System.getProperty("roost.test.libkqueue"));
    }
}
