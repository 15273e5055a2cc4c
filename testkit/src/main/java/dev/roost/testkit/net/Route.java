package dev.roost.testkit.net;

import java.net.InetSocketAddress;

/** The two ends of a packet's way. */
record Route(InetSocketAddress from, InetSocketAddress to) {
    /** Tells whether {@code endpoint}, in which a wildcard host or port 0 stands for all, includes {@code address}. */
    static boolean covers(InetSocketAddress endpoint, InetSocketAddress address) {
        return (endpoint.getPort() == 0 || endpoint.getPort() == address.getPort())
                && (endpoint.getAddress().isAnyLocalAddress()
                        || endpoint.getAddress().equals(address.getAddress()));
    }

    boolean touches(InetSocketAddress endpoint) {
        return covers(endpoint, from) || covers(endpoint, to);
    }

    Route reversed() {
        return new Route(to, from);
    }
}
