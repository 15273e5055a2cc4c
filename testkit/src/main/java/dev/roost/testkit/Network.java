package dev.roost.testkit;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.Resource;
import dev.roost.testkit.net.Fabric;
import java.net.InetSocketAddress;
import java.time.Duration;

/**
 * The network of a {@link Simulation}, which its sockets use in place of the system's. Any IP address can be
 * bound. Left alone, it delays each packet by 0.05 to 2 ms, cuts reads and writes short, and reorders datagrams.
 *
 * <p>An <em>endpoint</em> below stands for every address that it covers: the wildcard address covers all hosts, and port
 * 0 all ports. Each method takes effect at once, and may be called by a task, cancelled or not.
 */
public final class Network {
    private static final Duration LONGEST_DELAY = Duration.ofDays(365);

    private final Fabric fabric;

    Network(Fabric fabric) {
        this.fabric = fabric;
    }

    /** Sets the range of the delay, one way, of packets that are sent from now on. */
    public void delay(Duration least, Duration most) {
        if (least.isNegative() || most.compareTo(least) < 0 || most.compareTo(LONGEST_DELAY) > 0) {
            throw new IllegalArgumentException(
                    "Delays need 0 <= least <= most <= a year, but are from " + least + " to " + most);
        }
        fabric.delay(least.toNanos(), most.toNanos());
    }

    /** Sets the share of datagrams that are lost, from 0, the default, to 1. */
    public void loseDatagrams(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("The share of lost datagrams must be from 0 to 1, but is " + share);
        }
        fabric.loseDatagrams(share);
    }

    /**
     * Cuts {@code endpoint} off until the result is closed. Connections and attempts to connect stall without an error,
     * and go on when it heals. Datagrams are lost.
     */
    public Resource partition(InetSocketAddress endpoint) {
        return fabric.partition(resolved(endpoint));
    }

    /** Resets both ends of every connection to or from {@code endpoint}. Bytes that are under way are lost. */
    public void reset(InetSocketAddress endpoint) {
        fabric.reset(resolved(endpoint));
    }

    private static InetSocketAddress resolved(InetSocketAddress endpoint) {
        if (requireNonNull(endpoint, "endpoint").isUnresolved()) {
            throw new IllegalArgumentException(endpoint + " is not resolved. Give an IP address.");
        }
        return endpoint;
    }
}
