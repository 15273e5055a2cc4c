package dev.roost.tests.reactor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.reactor.posix.AbiValue;
import dev.roost.reactor.posix.Platform;
import dev.roost.tests.support.Outcome;
import dev.roost.tests.support.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Compiles every row of the ABI tables as a static assertion against each system's real headers. Zig ships those, in
 * {@code lib/zig/libc/include}, and {@code ROOST_LIBC_HEADERS} names that folder. {@code ROOST_CLANG} names the compiler.
 */
class AbiTest {
    private static final String HEADERS = System.getenv("ROOST_LIBC_HEADERS");
    private static final String CLANG = System.getenv().getOrDefault("ROOST_CLANG", "clang");
    private static final List<String> TABLES = List.of(
            "dev.roost.reactor.posix.Abi", "dev.roost.reactor.epoll.EpollAbi", "dev.roost.reactor.kqueue.KqueueAbi");

    enum Target {
        LINUX_X86_64(
                Platform.LINUX_X86_64, "x86_64-linux-gnu", "x86-linux-gnu generic-glibc x86-linux-any any-linux-any"),
        LINUX_AARCH64(
                Platform.LINUX_AARCH64,
                "aarch64-linux-gnu",
                "aarch64-linux-gnu generic-glibc aarch64-linux-any any-linux-any"),
        MACOS_X86_64(Platform.MACOS, "x86_64-apple-macos13", "any-macos-any"),
        MACOS_AARCH64(Platform.MACOS, "aarch64-apple-macos13", "any-macos-any"),
        FREEBSD_X86_64(Platform.FREEBSD, "x86_64-unknown-freebsd14", "x86_64-freebsd-none generic-freebsd"),
        FREEBSD_AARCH64(Platform.FREEBSD, "aarch64-unknown-freebsd14", "aarch64-freebsd-none generic-freebsd");

        final Platform platform;
        final String triple;
        final String folders;

        Target(Platform platform, String triple, String folders) {
            this.platform = platform;
            this.triple = triple;
            this.folders = folders;
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void everyRowMatchesTheHeaders(Target target) throws Exception {
        assertThat(compile(target, row -> row.on(target.platform))).isEqualTo(new Outcome(0, ""));
    }

    @ParameterizedTest
    @EnumSource
    void anyWrongValueIsCaught(Target target) throws Exception {
        String errors = compile(target, row -> row.on(target.platform) ^ 1).output();
        assertThat(rows(target))
                .hasSizeGreaterThan(60)
                .allSatisfy(row -> assertThat(errors).contains("wrong " + row + "."));
    }

    private Outcome compile(Target target, ToIntFunction<AbiValue> claim) throws Exception {
        Prerequisites.require(HEADERS != null, "ROOST_LIBC_HEADERS and clang, as in .ci/run");
        List<String> source = new ArrayList<>();
        String includes = "stddef errno fcntl time sys/types sys/socket sys/un netinet/in netinet/tcp "
                + (target.platform.isLinux() ? "sys/epoll sys/eventfd" : "sys/event");
        for (String header : includes.split(" ", -1)) {
            source.add("#include <" + header + ".h>");
        }
        for (AbiValue row : rows(target)) {
            source.add("_Static_assert((int) (%s) == (int) %dLL, \"wrong %s.\");"
                    .formatted(row.expression(target.platform), claim.applyAsInt(row), row));
        }
        var command = new ArrayList<>(List.of(CLANG, "--target=" + target.triple, "-fsyntax-only", "-nostdlibinc"));
        command.addAll(List.of("-ferror-limit=0", "-D__GLIBC_MINOR__=36", "-D__FreeBSD_version=1400000"));
        for (String include : target.folders.split(" ", -1)) {
            command.addAll(List.of("-isystem", Path.of(HEADERS, include).toString()));
        }
        command.add(Files.write(folder.resolve("abi.c"), source).toString());
        return Outcome.of(command);
    }

    private static List<AbiValue> rows(Target target) throws ClassNotFoundException {
        List<AbiValue> rows = new ArrayList<>();
        for (String table : TABLES) {
            rows.addAll(List.of(Class.forName(table).asSubclass(AbiValue.class).getEnumConstants()));
        }
        rows.removeIf(row -> row.on(target.platform) == AbiValue.ABSENT);
        return rows;
    }
}
