package dev.roost.reactor.posix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks the bytes of each system's addresses, since the kernel can vouch only for those of the system at hand. */
class SocketAddressesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            LINUX_X86_64, AF_INET,  127.0.0.1, 16,  0200 c350 7f000001 0000000000000000
            MACOS,        AF_INET,  127.0.0.1, 16,  1002 c350 7f000001 0000000000000000
            LINUX_X86_64, AF_INET6, fe80::1%7, 28,  0a00 c350 00000000 fe800000000000000000000000000001 07000000
            MACOS,        AF_INET6, ::1,       28,  1c1e c350 00000000 00000000000000000000000000000001 00000000
            FREEBSD,      AF_INET6, 127.0.0.1, 28,  1c1c c350 00000000 00000000000000000000ffff7f000001 00000000
            LINUX_X86_64, AF_UNIX,  ab,        110, 0100 6162 00
            FREEBSD,      AF_UNIX,  ab,        106, 6a01 6162 00
            """)
    void addressHasTheSystemsLayoutAndIsReadBack(Platform platform, Abi family, String name, int length, String hex)
            throws IOException {
        SocketAddress address = family == Abi.AF_UNIX
                ? UnixDomainSocketAddress.of(name)
                : new InetSocketAddress(InetAddress.ofLiteral(name), 50_000);
        byte[] expected = HexFormat.of().parseHex(hex.replace(" ", ""));
        var addresses = new SocketAddresses(platform);
        var block = NativeBlock.allocate(128);

        assertThat(addresses.write(address, family, block)).isEqualTo(length);
        byte[] actual = new byte[expected.length];
        block.bytes().get(0, actual);
        assertThat(actual).isEqualTo(expected);
        assertThat(addresses.read(block, length)).isEqualTo(address).hasToString(address.toString());
    }
}
