package dev.roost.reactor.posix;

import static dev.roost.reactor.posix.Native.C;
import static dev.roost.reactor.posix.Native.check;

import java.net.SocketException;
import java.net.SocketOption;
import java.nio.ByteBuffer;

/**
 * A socket option as C knows it, with the JDK's meaning for its values.
 *
 * @param level the protocol that has it
 * @param name the option
 */
record NativeOption(Abi level, Abi name) {
    static final NativeOption ERROR = new NativeOption(Abi.SOL_SOCKET, Abi.SO_ERROR);
    static final NativeOption REUSE_ADDRESS = new NativeOption(Abi.SOL_SOCKET, Abi.SO_REUSEADDR);
    static final NativeOption SEND_BUFFER = new NativeOption(Abi.SOL_SOCKET, Abi.SO_SNDBUF);
    static final NativeOption IPV6_ONLY = new NativeOption(Abi.IPPROTO_IPV6, Abi.IPV6_V6ONLY);

    /** Goes by name, so that the options in {@code jdk.net} work without a need for that module. */
    static NativeOption of(SocketOption<?> option) {
        return switch (option.name()) {
            case "SO_BROADCAST",
                    "SO_KEEPALIVE",
                    "SO_LINGER",
                    "SO_RCVBUF",
                    "SO_REUSEADDR",
                    "SO_REUSEPORT",
                    "SO_SNDBUF" -> new NativeOption(Abi.SOL_SOCKET, Abi.valueOf(option.name()));
            case "TCP_NODELAY" -> new NativeOption(Abi.IPPROTO_TCP, Abi.TCP_NODELAY);
            case "TCP_KEEPIDLE" -> new NativeOption(Abi.IPPROTO_TCP, Abi.TCP_KEEPIDLE);
            case "TCP_KEEPINTERVAL" -> new NativeOption(Abi.IPPROTO_TCP, Abi.TCP_KEEPINTVL);
            case "TCP_KEEPCOUNT" -> new NativeOption(Abi.IPPROTO_TCP, Abi.TCP_KEEPCNT);
            default -> throw new UnsupportedOperationException("The native reactors have no option " + option);
        };
    }

    /** Sets it to a {@link Boolean} or an {@link Integer}. */
    void set(int fd, Object value) throws SocketException {
        int number = value instanceof Boolean on ? (on ? 1 : 0) : (Integer) value;
        try (var scratch = Scratch.borrow()) {
            ByteBuffer struct = scratch.struct().bytes();
            if (name == Abi.SO_LINGER) {
                struct.putInt(0, number < 0 ? 0 : 1).putInt(Abi.LINGER_SECONDS.value, Math.max(number, 0));
            } else {
                struct.putInt(0, number);
            }
            check(C.setsockopt(fd, level.value, name.value, scratch.struct().address(), size()), "setsockopt");
        }
    }

    int get(int fd) throws SocketException {
        try (var scratch = Scratch.borrow()) {
            NativeBlock struct = scratch.struct();
            check(
                    C.getsockopt(fd, level.value, name.value, struct.address(), scratch.lengthPointer(size())),
                    "getsockopt");
            int number = struct.bytes().getInt(0);
            return switch (name) {
                case SO_LINGER -> number == 0 ? -1 : struct.bytes().getInt(Abi.LINGER_SECONDS.value);
                case SO_RCVBUF, SO_SNDBUF -> Abi.platform().isLinux() ? number / 2 : number; // Linux doubles them
                default -> number;
            };
        }
    }

    private int size() {
        return name == Abi.SO_LINGER ? Abi.LINGER_SIZE.value : Integer.BYTES;
    }
}
