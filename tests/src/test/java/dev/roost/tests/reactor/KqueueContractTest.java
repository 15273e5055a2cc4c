package dev.roost.tests.reactor;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.reactor.kqueue.KqueueProvider;
import dev.roost.testkit.reactor.ReactorContract;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs({OS.MAC, OS.FREEBSD})
class KqueueContractTest extends ReactorContract {
    @Override
    protected ReactorProvider provider() {
        return new KqueueProvider();
    }
}
