package dev.roost.io;

import static java.net.StandardSocketOptions.SO_LINGER;
import static java.net.StandardSocketOptions.TCP_NODELAY;
import static java.util.Objects.requireNonNull;

import java.net.SocketOption;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What to set on a socket before it is bound or connected. It is immutable: each method returns a changed copy.
 *
 * <p>The options are the JDK's, from {@link java.net.StandardSocketOptions} and {@code jdk.net.ExtendedSocketOptions}:
 *
 * <ul>
 *   <li>any socket: {@code SO_RCVBUF}, {@code SO_SNDBUF}
 *   <li>TCP and UDP: {@code SO_REUSEADDR}, {@code SO_REUSEPORT}
 *   <li>TCP: {@code TCP_NODELAY} (on by default), {@code SO_KEEPALIVE}, {@code TCP_KEEPIDLE}, {@code TCP_KEEPINTERVAL},
 *       {@code TCP_KEEPCOUNT}, and {@code SO_LINGER} of 0, which makes closing reset the connection
 *   <li>UDP: {@code SO_BROADCAST}
 * </ul>
 *
 * <p>A listener passes its options on to each stream that it accepts.
 */
public final class SocketOptions {
    private static final SocketOptions DEFAULTS = new SocketOptions(Map.of(), 4096);

    private final Map<SocketOption<?>, Object> values;
    final int backlog;

    private SocketOptions(Map<SocketOption<?>, Object> values, int backlog) {
        this.values = values;
        this.backlog = backlog;
    }

    /** Returns the system's defaults, but with {@code TCP_NODELAY} and a backlog of 4,096. */
    public static SocketOptions defaults() {
        return DEFAULTS;
    }

    /**
     * Sets an option.
     *
     * @throws IllegalArgumentException if the value is out of range
     */
    public <T> SocketOptions with(SocketOption<T> option, T value) {
        checkValue(option, value);
        var changed = new LinkedHashMap<>(values);
        changed.put(option, value);
        return new SocketOptions(changed, backlog);
    }

    /** Sets how many connections may wait for a listener to accept them. The system may have a lower limit. */
    public SocketOptions backlog(int connections) {
        if (connections < 1) {
            throw new IllegalArgumentException("The backlog must be at least 1, but is " + connections);
        }
        return new SocketOptions(values, connections);
    }

    /** Returns what to set on a socket of this kind, or throws if it lacks one of the options. */
    Map<SocketOption<?>, Object> valuesFor(Transport transport) {
        var all = new LinkedHashMap<SocketOption<?>, Object>();
        if (transport == Transport.TCP) {
            all.put(TCP_NODELAY, true);
        }
        values.forEach((option, value) -> all.put(transport.check(option), value));
        return Collections.unmodifiableMap(all);
    }

    static <T> T checkValue(SocketOption<T> option, T value) {
        if (requireNonNull(value, "value") instanceof Integer number) {
            if (option.equals(SO_LINGER) && number > 0) {
                throw new IllegalArgumentException(
                        "A positive SO_LINGER would make closing block a worker. To know that"
                                + " the peer has everything, call shutdownOutput() and read to the end.");
            }
            int most = switch (option.name()) {
                case "TCP_KEEPIDLE", "TCP_KEEPINTERVAL" -> Short.MAX_VALUE;
                case "TCP_KEEPCOUNT" -> Byte.MAX_VALUE;
                default -> Integer.MAX_VALUE;
            };
            if (!option.equals(SO_LINGER) && (number < 1 || number > most)) {
                throw new IllegalArgumentException(option + " must be from 1 to " + most + ", but is " + number);
            }
        }
        return value;
    }
}
