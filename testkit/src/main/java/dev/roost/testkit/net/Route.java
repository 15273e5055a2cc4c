package dev.roost.testkit.net;

import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;

/** The two ends of a packet's way. */
record Route(SocketAddress from, SocketAddress to) {
    /** Tells whether {@code endpoint}, in which a wildcard host or port 0 stands for all, includes {@code address}. */
    static boolean covers(SocketAddress endpoint, SocketAddress address) {
        if (endpoint instanceof InetSocketAddress range && address instanceof InetSocketAddress inet) {
            return (range.getPort() == 0 || range.getPort() == inet.getPort())
                    && (range.getAddress().isAnyLocalAddress()
                            || range.getAddress().equals(inet.getAddress()));
        }
        return endpoint instanceof UnixDomainSocketAddress one
                && address instanceof UnixDomainSocketAddress other
                && one.getPath()
                        .toAbsolutePath()
                        .normalize()
                        .equals(other.getPath().toAbsolutePath().normalize());
    }

    boolean touches(InetSocketAddress endpoint) {
        return covers(endpoint, from) || covers(endpoint, to);
    }

    Route reversed() {
        return new Route(to, from);
    }
}
