package dev.roost.testkit.net;

import static java.net.StandardSocketOptions.SO_REUSEPORT;

import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Which sockets of one protocol are bound to which addresses.
 *
 * @param <S> the kind of socket
 */
final class Ports<S extends SimulatedSocket> {
    private static final int FIRST_EPHEMERAL = 32_768;
    private static final int EPHEMERALS = 28_232;

    private final List<S> bound = new ArrayList<>();
    private int turn;

    /** Returns the address that binding to {@code wanted} gives. */
    InetSocketAddress choose(InetSocketAddress wanted, Map<SocketOption<?>, Object> options) throws BindException {
        if (wanted.getPort() != 0) {
            boolean shares = Boolean.TRUE.equals(options.get(SO_REUSEPORT));
            if (rivals(wanted).stream().allMatch(rival -> shares && rival.option(SO_REUSEPORT))) {
                return wanted;
            }
        } else {
            for (int tried = 0; tried < EPHEMERALS; tried++) {
                var candidate = new InetSocketAddress(wanted.getAddress(), FIRST_EPHEMERAL + turn);
                turn = (turn + 1) % EPHEMERALS;
                if (rivals(candidate).isEmpty()) {
                    return candidate;
                }
            }
        }
        throw inUse();
    }

    /** Returns {@code wanted} if it is free. No file is made, but a real one is in the way as it would be. */
    UnixDomainSocketAddress claim(UnixDomainSocketAddress wanted) throws BindException {
        if (!rivals(wanted).isEmpty() || Files.exists(wanted.getPath(), LinkOption.NOFOLLOW_LINKS)) {
            throw inUse();
        }
        return wanted;
    }

    private static BindException inUse() {
        return new BindException("Address already in use");
    }

    void add(S socket) {
        bound.add(socket);
    }

    void remove(S socket) {
        bound.remove(socket);
    }

    /** Returns the sockets that could take a packet, the one that should first. Those that share a port share by sender. */
    List<S> at(Route route) {
        List<S> found = new ArrayList<>(rivals(route.to()));
        Collections.rotate(found, route.from() instanceof InetSocketAddress sender ? sender.getPort() : 0);
        return found;
    }

    private List<S> rivals(SocketAddress address) {
        return bound.stream()
                .filter(socket -> Route.covers(socket.local, address) || Route.covers(address, socket.local))
                .toList();
    }
}
