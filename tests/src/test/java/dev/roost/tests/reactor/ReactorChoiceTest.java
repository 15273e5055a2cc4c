package dev.roost.tests.reactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Roost;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.reactor.kqueue.KqueueOnLinux;
import dev.roost.reactor.nio.NioProvider;
import dev.roost.reactor.posix.Platform;
import dev.roost.tests.support.ChildJvm;
import dev.roost.tests.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs({OS.LINUX, OS.MAC, OS.FREEBSD})
class ReactorChoiceTest {
    private static final String NATIVE = Machine.reactors().getFirst();
    private static final String ALLOW = "--enable-native-access=ALL-UNNAMED";
    private static final String DENY = "--illegal-native-access=deny";

    @TempDir
    Path folder;

    /** Sends a byte through the default choice of reactor, and gives its name. */
    public static final class Probe implements Callable<String> {
        public static void main(String[] args) throws Exception {
            System.out.println("ran on " + new Probe().call());
        }

        @Override
        public String call() throws Exception {
            try (var roost = Roost.builder().workers(1).build();
                    var _ = roost.enter();
                    var listener = TcpListener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                    var client = TcpStream.connect(listener.localAddress()).await();
                    var server = listener.accept().await()) {
                client.writeAll(ByteBuffer.allocate(1)).await();
                server.read(ByteBuffer.allocate(1)).await();
                return roost.reactorName();
            }
        }
    }

    /** A third party's reactor, which outranks Roost's own. */
    public static class Custom implements ReactorProvider {
        @Override
        public String name() {
            return "custom";
        }

        @Override
        public int priority() {
            return 200;
        }

        @Override
        public Reactor open() throws IOException {
            if (Boolean.getBoolean("custom.broken")) {
                throw new IOException("no such device");
            }
            return new NioProvider().open();
        }
    }

    @Test
    void nativeReactorIsChosenWithoutAWord() throws Exception {
        assertThat(probe(ALLOW).output().lines()).containsExactly("ran on " + NATIVE);
    }

    @Test
    void propertyNamesTheReactorAndNioNeedsNoNativeAccess() throws Exception {
        assertThat(probe(DENY, "-Droost.reactor=nio").output().lines()).containsExactly("ran on nio");
    }

    @Test
    void deniedNativeAccessGivesNio() throws Exception {
        assertFellBack(probe(DENY), "nio", "native access");
    }

    @Test
    void folderThatCannotHoldTheNativeLibraryGivesNio() throws Exception {
        Path notAFolder = Files.createFile(folder.resolve("file"));
        assertFellBack(probe(ALLOW, "-Djffi.extract.dir=" + notAFolder), "nio", NATIVE + " cannot work here");
    }

    @Test
    void missingJnrGivesNio() throws Exception {
        var withoutJnr = ChildJvm.classPath().stream()
                .filter(entry -> !entry.contains("jnr-ffi"))
                .toList();
        assertFellBack(Machine.java(withoutJnr, Probe.class, ALLOW), "nio", "jnr.ffi");
    }

    @Test
    void reactorThatCannotOpenFailsABindAndIsTriedAgain() throws Exception {
        var shortage = new IOException("Too many open files");
        var attempts = new AtomicInteger();
        var provider = new Custom() {
            @Override
            public Reactor open() throws IOException {
                if (attempts.getAndIncrement() == 0) {
                    throw shortage;
                }
                return super.open();
            }
        };
        try (var roost = Roost.builder().workers(1).reactor(provider).build();
                var _ = roost.enter()) {
            assertThatIOException()
                    .isThrownBy(() -> TcpListener.bind(Machine.ANY_PORT))
                    .withCause(shortage);
            try (var listener = TcpListener.bind(Machine.ANY_PORT)) {
                assertThat(listener.localAddress().getPort()).isPositive();
            }
        }
    }

    @Test
    void unknownPlatformGivesNio() throws Exception {
        assertFellBack(probe(ALLOW, "-Dos.arch=riscv64"), "nio", "riscv64");
    }

    @Test
    void thirdPartyIsChosenByRankUnlessItFailsItsSelfTest() throws Exception {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(ReactorProvider.class.getName()), Custom.class.getName());
        var classPath = new ArrayList<>(ChildJvm.classPath());
        classPath.add(folder.toString());
        assertThat(Machine.java(classPath, Probe.class, ALLOW).output().lines()).containsExactly("ran on custom");
        assertFellBack(Machine.java(classPath, Probe.class, ALLOW, "-Dcustom.broken=true"), NATIVE, "no such device");
    }

    @Test
    void namedReactorThatCannotWorkFailsWithTheCause() throws Exception {
        Outcome outcome = probe(DENY, "-Droost.reactor=" + NATIVE);
        assertThat(outcome.exitCode()).isOne();
        assertThat(outcome.output()).contains(NATIVE + " cannot work here", "native access");

        String foreign = NATIVE.equals("epoll") ? "kqueue" : "epoll";
        assertThatThrownBy(() -> Roost.builder().reactor(foreign).build())
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("not made for " + System.getProperty("os.name"));
    }

    @Test
    void unknownNameListsTheKnownOnes() {
        assertThatThrownBy(() -> Roost.builder().reactor("uring").build())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("uring", "epoll, kqueue, nio");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void selfTestFailsOnAnotherSystemsTables() {
        assertThatThrownBy(KqueueOnLinux.standIn(Platform.MACOS, Platform.FREEBSD)::selfTest)
                .isInstanceOf(IOException.class);
        assertThatThrownBy(KqueueOnLinux.standIn(Platform.FREEBSD, Platform.MACOS)::selfTest)
                .isInstanceOf(IOException.class);
    }

    @Test
    void shadedJarThatLostItsServiceFilesStillFindsTheNativeReactor() throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : ChildJvm.classPath()) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        try (var shaded = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return name.endsWith("ReactorProvider") ? Collections.emptyEnumeration() : super.getResources(name);
            }
        }) {
            var probe = (Callable<?>)
                    shaded.loadClass(Probe.class.getName()).getConstructor().newInstance();
            assertThat(probe.call()).isEqualTo(NATIVE);
        }
    }

    @Test
    void nativeReactorWorksOnTheModulePath() throws Exception {
        String library =
                ".*([/\\\\](executor|scope|sync|io|reactor-\\w+)[/\\\\]target|roost-(executor|scope|sync|io|reactor)|jnr|ow2|slf4j-api|jspecify).*";
        var modules = ChildJvm.classPath().stream()
                .filter(entry -> entry.matches(library))
                .toList();
        var rest = ChildJvm.classPath().stream()
                .filter(entry -> !entry.matches(library))
                .toList();
        Outcome outcome = Machine.java(
                rest,
                Probe.class,
                "--module-path=" + String.join(File.pathSeparator, modules),
                "--add-modules=dev.roost.io",
                "--enable-native-access=jffi");
        assertThat(outcome.output().lines()).containsExactly("ran on " + NATIVE);
    }

    private static Outcome probe(String... options) throws Exception {
        return Machine.java(ChildJvm.classPath(), Probe.class, options);
    }

    private static void assertFellBack(Outcome outcome, String reactor, String reason) {
        assertThat(outcome.output().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("Using reactor " + reactor, reason),
                        line -> assertThat(line).isEqualTo("ran on " + reactor));
    }
}
