package dev.roost.tests.reactor;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.reactor.kqueue.KqueueOnLinux;
import dev.roost.reactor.posix.Platform;
import dev.roost.testkit.reactor.ReactorContract;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class KqueueFreebsdStandInTest extends ReactorContract {
    @Override
    protected ReactorProvider provider() {
        return KqueueOnLinux.standIn(Platform.FREEBSD, Platform.FREEBSD);
    }
}
