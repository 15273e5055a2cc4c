package dev.roost.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.roost.executor.spi.ReactorProvider;
import dev.roost.testkit.net.Fabric;
import dev.roost.testkit.reactor.ReactorContract;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/**
 * The simulated network, on real time, under the part of the reactor contract that needs no real socket as a peer. {@link
 * LikeRealSocketsTest} covers traffic.
 */
class SimulatedContractTest {
    private static final Set<String> WITHOUT_REAL_PEERS = Set.of(
            "passesItsSelfTest",
            "sleepsForTheWholeTimeoutWhenNothingHappens",
            "wakeUpEndsTheNextPollOnly",
            "noWakeUpIsLost",
            "wakeUpOutlastsTheClosingOfASocket",
            "wakingItWhileItClosesWritesToNoOtherSocket",
            "connectingToAPortWithNoListenerIsRefusedAndLeavesNothingOpen",
            "bindingAnAddressInUseFails",
            "existingFileIsNeverReplaced",
            "listenersShareAPortWhenBothAskTo",
            "optionsReachAcceptedAndConnectedStreams",
            "concurrentReceivesEachGetOneDatagramAndDroppedOnesNone",
            "closingFailsReceivesAndFreesThePort");

    @Test
    void passesTheTestsThatApply() {
        PostDiscoveryFilter applicable = test -> FilterResult.includedIf(test.getSource()
                .filter(source ->
                        source instanceof MethodSource method && WITHOUT_REAL_PEERS.contains(method.getMethodName()))
                .isPresent());
        Events tests = EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(Contract.class))
                .filters(applicable)
                .execute()
                .testEvents();
        assertThat(tests.failed().list()).isEmpty();
        assertThat(tests.succeeded().list()).hasSameSizeAs(WITHOUT_REAL_PEERS);
    }

    static class Contract extends ReactorContract {
        @Override
        protected ReactorProvider provider() {
            return new SimulatedNetwork(new Fabric(System::nanoTime, new SplittableRandom(1)));
        }
    }
}
