package dev.roost.testkit.reactor;

import dev.roost.executor.spi.ReactorProvider;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Timeout;

/**
 * The contract of a {@link dev.roost.executor.spi.Reactor} on real sockets, as JUnit tests. Extend it:
 *
 * {@snippet :
 * class UringReactorTest extends ReactorContract {
 *     @Override
 *     protected ReactorProvider provider() {
 *         return new UringProvider();
 *     }
 * }
 * }
 *
 * <p>The peers are the JDK's own sockets, on loopback. A test also fails if the reactor still counts a socket after it,
 * or, on Linux, if a descriptor was left open. So run no other tests in the same JVM at the same time.
 */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SAME_THREAD)
public abstract class ReactorContract {
    /** Creates the suite. */
    protected ReactorContract() {}

    /** Returns the provider to test. It is called for each test, and may abort it with a failed assumption. */
    protected abstract ReactorProvider provider();

    @Nested
    final class Polling extends PollingContract {
        Polling() {
            super(provider());
        }
    }

    @Nested
    final class Connecting extends ConnectingContract {
        Connecting() {
            super(provider());
        }
    }

    @Nested
    final class Transferring extends TransferringContract {
        Transferring() {
            super(provider());
        }
    }

    @Nested
    final class Ending extends EndingContract {
        Ending() {
            super(provider());
        }
    }

    @Nested
    final class Datagrams extends DatagramContract {
        Datagrams() {
            super(provider());
        }
    }

    @Nested
    final class UnixSockets extends UnixContract {
        UnixSockets() {
            super(provider());
        }
    }
}
