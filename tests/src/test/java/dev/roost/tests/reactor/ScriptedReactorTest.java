package dev.roost.tests.reactor;

import static dev.roost.tests.reactor.Machine.ANY_PORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.executor.Roost;
import dev.roost.executor.spi.RawListener;
import dev.roost.executor.spi.RawStream;
import dev.roost.executor.spi.Reactor;
import dev.roost.executor.spi.ReactorProvider;
import dev.roost.executor.spi.SocketEvents;
import dev.roost.io.TcpListener;
import dev.roost.io.TcpStream;
import dev.roost.reactor.nio.NioProvider;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What sockets do when a reactor's calls go in ways that are hard to get from a real kernel. */
class ScriptedReactorTest {
    /** Outcomes that replace the next call of each name. */
    private final Map<String, Callable<Object>> script = new ConcurrentHashMap<>();

    private volatile SocketEvents streamEvents;
    private volatile Reactor reactor;

    @ParameterizedTest
    @ValueSource(ints = {1, 256, 65_536})
    void eventsDuringACallThatWouldBlockAreNotLost(int events) throws Exception {
        try (var roost = scripted();
                var _ = roost.enter();
                var listener = TcpListener.bind(ANY_PORT);
                Socket peer = dial(listener);
                TcpStream stream = listener.accept().await()) {
            script.put("read", () -> {
                peer.getOutputStream().write(1);
                for (int i = 0; i < events; i++) {
                    streamEvents.readable();
                }
                return 0; // and the real socket, which was never tried, signals nothing
            });
            assertThat(roost.run(stream.read(ByteBuffer.allocate(1)))).isOne();
        }
    }

    @Test
    void acceptedSocketThatRefusesOptionsIsClosedAndTheNextIsAccepted() throws Exception {
        try (var roost = scripted();
                var _ = roost.enter();
                var listener = TcpListener.bind(ANY_PORT);
                Socket first = dial(listener);
                Socket second = dial(listener)) {
            failNext("setOption", "Invalid argument");
            try (TcpStream accepted = listener.accept().await()) {
                assertThat(accepted.remoteAddress()).isEqualTo(second.getLocalSocketAddress());
            }
            assertThat(first.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void acceptThatRanOutOfDescriptorsNeedsNoNewEvent() throws Exception {
        try (var roost = scripted();
                var _ = roost.enter();
                var listener = TcpListener.bind(ANY_PORT);
                Socket client = dial(listener)) {
            failNext("accept", "Too many open files");
            assertThatThrownBy(listener.accept()::await).hasMessage("Too many open files");
            try (TcpStream accepted = listener.accept().await()) {
                assertThat(accepted.remoteAddress()).isEqualTo(client.getLocalSocketAddress());
            }
        }
    }

    @Test
    void brokenPipeAfterACleanEndLeavesItClean() throws Exception {
        try (var roost = scripted();
                var _ = roost.enter();
                var listener = TcpListener.bind(ANY_PORT);
                Socket peer = dial(listener);
                TcpStream stream = listener.accept().await()) {
            peer.shutdownOutput();
            failNext("write", "Broken pipe");
            assertThatThrownBy(stream.write(ByteBuffer.allocate(1))::await).isInstanceOf(SocketException.class);
            assertThat(stream.read(ByteBuffer.allocate(1)).await()).isEqualTo(-1);
        }
    }

    private void failNext(String call, String message) {
        script.put(call, () -> {
            throw new SocketException(message);
        });
    }

    private static Socket dial(TcpListener listener) throws IOException {
        return new Socket(ANY_PORT.getAddress(), listener.localAddress().getPort());
    }

    private Roost scripted() {
        return Roost.builder()
                .workers(1)
                .reactor(intercept(ReactorProvider.class, new NioProvider()))
                .build();
    }

    private <T> T intercept(Class<T> type, T real) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    Callable<Object> scripted = script.remove(method.getName());
                    return scripted != null ? scripted.call() : forward(real, method, arguments);
                }));
    }

    private Object forward(Object real, Method method, Object[] arguments) throws Throwable {
        if (method.getName().equals("accept")) {
            arguments[0] = reactor;
            streamEvents = (SocketEvents) arguments[1];
        }
        try {
            Object result = method.invoke(real, arguments);
            if (result instanceof Reactor opened) {
                reactor = opened;
                return intercept(Reactor.class, opened);
            }
            return switch (result) {
                case RawListener listener -> intercept(RawListener.class, listener);
                case RawStream stream -> intercept(RawStream.class, stream);
                case null, default -> result;
            };
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
