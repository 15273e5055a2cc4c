package dev.roost.testkit.reactor;

import dev.roost.executor.spi.ReactorProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Lists this process's sockets and event queues, which Linux shows. Files are left out, as loading a class opens some. */
final class OpenDescriptors {
    private static final Path TABLE = Path.of("/proc/self/fd");

    private final Set<String> earlier;

    /** Notes what is open now, with whatever the JDK and the provider open on first use and then keep. */
    OpenDescriptors(ReactorProvider provider) {
        try {
            SocketChannel.open().close();
            provider.open().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        earlier = list();
    }

    /** Returns what has been opened since, and is still open. */
    Set<String> added() {
        Set<String> added = list();
        added.removeAll(earlier);
        return added;
    }

    private static Set<String> list() {
        Set<String> open = new HashSet<>();
        if (Files.isDirectory(TABLE)) {
            try (var entries = Files.newDirectoryStream(TABLE)) {
                for (Path entry : entries) {
                    String target = target(entry);
                    if (target.startsWith("socket:") || target.startsWith("anon_inode:")) {
                        open.add(entry.getFileName() + " " + target);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return open;
    }

    private static String target(Path entry) {
        try {
            return Files.readSymbolicLink(entry).toString();
        } catch (IOException _) {
            return "closed meanwhile";
        }
    }
}
