package dev.roost.tests.reactor;

import dev.roost.tests.support.ChildJvm;
import dev.roost.tests.support.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

/** What the reactor tests need to know of the machine that they run on. */
final class Machine {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

    private Machine() {}

    /** Returns the names of the reactors that must work here, best first. */
    static List<String> reactors() {
        return switch (OS.current()) {
            case LINUX -> List.of("epoll", "nio");
            case MAC, FREEBSD -> List.of("kqueue", "nio");
            default -> List.of("nio");
        };
    }

    static Outcome java(List<String> classPath, Class<?> main, String... options)
            throws IOException, InterruptedException {
        var all = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        all.addAll(List.of(options));
        return Outcome.of(ChildJvm.command(classPath, main, all));
    }
}
