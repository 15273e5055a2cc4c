package dev.roost.reactor.posix;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/**
 * Converts between Java's socket addresses and C's {@code sockaddr}.
 *
 * @param platform whose layout to use
 */
record SocketAddresses(Platform platform) {
    private static final int IPV4_BYTES = 4;
    private static final int IPV6_BYTES = 16;

    /** Writes {@code address} for a socket of {@code family}, and returns its length. */
    int write(SocketAddress address, Abi family, NativeBlock block) throws SocketException {
        block.clear(at(Abi.SOCKADDR_STORAGE_SIZE));
        ByteBuffer struct = block.bytes();
        int length = switch (family) {
            case AF_INET -> writeIpv4((InetSocketAddress) address, struct);
            case AF_INET6 -> writeIpv6((InetSocketAddress) address, struct);
            default -> writeUnix((UnixDomainSocketAddress) address, struct);
        };
        if (at(Abi.SA_FAMILY_SIZE) == Short.BYTES) {
            struct.putShort(at(Abi.SA_FAMILY), (short) at(family));
        } else {
            struct.put(0, (byte) length).put(at(Abi.SA_FAMILY), (byte) at(family));
        }
        return length;
    }

    private int writeIpv4(InetSocketAddress address, ByteBuffer struct) throws SocketException {
        InetAddress host = address.getAddress();
        if (!host.isAnyLocalAddress()) {
            if (host instanceof Inet6Address) {
                throw new SocketException("An IPv4 socket cannot reach an IPv6 address");
            }
            struct.put(at(Abi.SIN_ADDR), host.getAddress());
        }
        writePort(address, struct, at(Abi.SIN_PORT));
        return at(Abi.SIN_SIZE);
    }

    private int writeIpv6(InetSocketAddress address, ByteBuffer struct) {
        InetAddress host = address.getAddress();
        int start = at(Abi.SIN6_ADDR);
        if (host instanceof Inet6Address ipv6) {
            struct.put(start, ipv6.getAddress()).putInt(at(Abi.SIN6_SCOPE_ID), ipv6.getScopeId());
        } else if (!host.isAnyLocalAddress()) {
            int mapped = start + IPV6_BYTES - IPV4_BYTES; // ::ffff:a.b.c.d
            struct.putShort(mapped - Short.BYTES, (short) 0xffff).put(mapped, host.getAddress());
        }
        writePort(address, struct, at(Abi.SIN6_PORT));
        return at(Abi.SIN6_SIZE);
    }

    private static void writePort(InetSocketAddress address, ByteBuffer struct, int offset) {
        struct.put(offset, (byte) (address.getPort() >> 8)).put(offset + 1, (byte) address.getPort());
    }

    private int writeUnix(UnixDomainSocketAddress address, ByteBuffer struct) throws SocketException {
        byte[] path = address.getPath().toString().getBytes(pathCharset());
        int room = at(Abi.SUN_SIZE) - at(Abi.SUN_PATH) - 1;
        if (path.length > room) {
            throw new SocketException("Unix domain path too long: the limit is " + room + " bytes");
        }
        struct.put(at(Abi.SUN_PATH), path);
        return at(Abi.SUN_SIZE);
    }

    /** Reads an address of {@code length} bytes. An IPv4 address that was mapped into IPv6 comes back as IPv4. */
    SocketAddress read(NativeBlock block, int length) throws IOException {
        ByteBuffer struct = block.bytes();
        int family = at(Abi.SA_FAMILY_SIZE) == Short.BYTES
                ? struct.getShort(at(Abi.SA_FAMILY))
                : struct.get(at(Abi.SA_FAMILY));
        if (family == at(Abi.AF_INET)) {
            InetAddress host = InetAddress.getByAddress(bytes(struct, at(Abi.SIN_ADDR), IPV4_BYTES));
            return new InetSocketAddress(host, readPort(struct, at(Abi.SIN_PORT)));
        }
        if (family == at(Abi.AF_INET6)) {
            byte[] bytes = bytes(struct, at(Abi.SIN6_ADDR), IPV6_BYTES);
            int scope = struct.getInt(at(Abi.SIN6_SCOPE_ID));
            InetAddress host =
                    scope == 0 ? InetAddress.getByAddress(bytes) : Inet6Address.getByAddress(null, bytes, scope);
            return new InetSocketAddress(host, readPort(struct, at(Abi.SIN6_PORT)));
        }
        int start = at(Abi.SUN_PATH);
        int end = start;
        while (end < length && struct.get(end) != 0) {
            end++;
        }
        // A peer chooses its own path, and bytes that are not text here must not make accepting it fail.
        Charset charset = pathCharset();
        String path = new String(bytes(struct, start, end - start), charset);
        return UnixDomainSocketAddress.of(charset.newEncoder().canEncode(path) ? path : "");
    }

    private static int readPort(ByteBuffer struct, int offset) {
        return Byte.toUnsignedInt(struct.get(offset)) << 8 | Byte.toUnsignedInt(struct.get(offset + 1));
    }

    private static byte[] bytes(ByteBuffer struct, int offset, int count) {
        byte[] bytes = new byte[count];
        struct.get(offset, bytes);
        return bytes;
    }

    private static Charset pathCharset() {
        return Charset.forName(System.getProperty("sun.jnu.encoding"));
    }

    private int at(Abi row) {
        return row.on(platform);
    }
}
