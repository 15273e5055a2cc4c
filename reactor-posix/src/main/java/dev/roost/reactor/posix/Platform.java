package dev.roost.reactor.posix;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The systems whose ABI is in the tables. macOS and FreeBSD have the same values on both processors. */
public enum Platform {
    /** Linux on x86-64. */
    LINUX_X86_64,
    /** Linux on 64-bit Arm. */
    LINUX_AARCH64,
    /** macOS on either processor. */
    MACOS,
    /** FreeBSD 12 or later on either processor. */
    FREEBSD;

    private static final @Nullable Platform CURRENT = of(System.getProperty("os.name"), System.getProperty("os.arch"));

    /** Returns the running system, or null if the tables do not cover it. */
    public static @Nullable Platform current() {
        return CURRENT;
    }

    static @Nullable Platform of(String os, String arch) {
        boolean arm = arch.equals("aarch64");
        if (!arm && !Set.of("amd64", "x86_64").contains(arch)) {
            return null;
        }
        return switch (os) {
            case "Linux" -> arm ? LINUX_AARCH64 : LINUX_X86_64;
            case "Mac OS X" -> MACOS;
            case "FreeBSD" -> FREEBSD;
            default -> null;
        };
    }

    /** Tells whether this is Linux. The others descend from BSD. */
    public boolean isLinux() {
        return this == LINUX_X86_64 || this == LINUX_AARCH64;
    }
}
