package dev.roost.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.UnknownHostException;
import java.util.List;

/** The kinds of socket, and what each accepts. Arguments are checked here so that all reactors behave alike. */
enum Transport {
    TCP(
            "TCP",
            "SO_RCVBUF SO_SNDBUF SO_REUSEADDR SO_REUSEPORT SO_LINGER SO_KEEPALIVE TCP_NODELAY TCP_KEEPIDLE"
                    + " TCP_KEEPINTERVAL TCP_KEEPCOUNT"),
    UDP("UDP", "SO_RCVBUF SO_SNDBUF SO_REUSEADDR SO_REUSEPORT SO_BROADCAST"),
    UNIX("Unix domain", "SO_RCVBUF SO_SNDBUF");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // made by List.of
    private final List<String> options;

    Transport(String title, String options) {
        this.title = title;
        this.options = List.of(options.split(" ", -1));
    }

    static Transport ofStream(SocketAddress address) {
        return address instanceof InetSocketAddress ? TCP : UNIX;
    }

    <T> SocketOption<T> check(SocketOption<T> option) {
        if (!options.contains(option.name())) {
            throw new UnsupportedOperationException(
                    "A " + title + " socket has no option " + option + ". It has " + String.join(", ", options) + ".");
        }
        return option;
    }

    static InetSocketAddress resolved(InetSocketAddress address) throws UnknownHostException {
        if (requireNonNull(address, "address").isUnresolved()) {
            throw new UnknownHostException(address.getHostString() + " is not resolved to an IP address");
        }
        return address;
    }

    /** Returns where to send to reach {@code address}. The wildcard that a local socket is bound to means this host. */
    static InetSocketAddress destination(InetSocketAddress address) throws UnknownHostException {
        return resolved(address).getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort())
                : address;
    }

    /** Returns a failure to bind or connect, of the same type, that says which address it was about. */
    static IOException naming(SocketAddress address, IOException failure) {
        String message = failure.getMessage() + ": " + address;
        IOException named = switch (failure) {
            case BindException _ -> new BindException(message);
            case ConnectException _ -> new ConnectException(message);
            case NoRouteToHostException _ -> new NoRouteToHostException(message);
            case SocketException _ -> new SocketException(message);
            default -> null;
        };
        if (named == null) {
            return failure;
        }
        named.initCause(failure);
        return named;
    }
}
