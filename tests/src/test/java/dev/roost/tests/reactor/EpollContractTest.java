package dev.roost.tests.reactor;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.reactor.epoll.EpollProvider;
import dev.roost.testkit.reactor.ReactorContract;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class EpollContractTest extends ReactorContract {
    @Override
    protected ReactorProvider provider() {
        return new EpollProvider();
    }
}
