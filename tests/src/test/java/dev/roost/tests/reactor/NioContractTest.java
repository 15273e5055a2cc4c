package dev.roost.tests.reactor;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.reactor.nio.NioProvider;
import dev.roost.testkit.reactor.ReactorContract;

class NioContractTest extends ReactorContract {
    @Override
    protected ReactorProvider provider() {
        return new NioProvider();
    }
}
