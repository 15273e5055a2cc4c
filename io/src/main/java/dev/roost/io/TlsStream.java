package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static dev.roost.executor.Async.race;
import static dev.roost.executor.Async.yieldNow;

import dev.roost.executor.Async;
import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLProtocolException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A TLS connection whose handshake is done, from a {@link TlsClient} or a {@link TlsServer}. It owns the stream below it.
 *
 * <p>A read gives -1 only after the peer's close_notify. If the connection ends without one, the read fails with an
 * {@link SSLException}, since an attacker may have cut the data short. A write that returns has sent its bytes. A
 * dropped one may leave up to 80 KiB held back for the next write, flush or close. An idle connection holds no buffer.
 *
 * <p>TLS 1.2 has no half-close: once the peer has finished its output, writes fail. Renegotiation is refused.
 */
public final class TlsStream implements ByteStream {
    private final SSLEngine engine;
    private final ByteStream transport;
    private final TlsOutput output;
    private final TlsInput input;
    private volatile boolean closed;

    TlsStream(SSLEngine engine, ByteStream transport) {
        this.engine = engine;
        this.transport = transport;
        this.output = new TlsOutput(engine, transport);
        this.input = new TlsInput(engine, transport, output);
    }

    /** Returns what was negotiated, and the peer's certificates. */
    public SSLSession session() {
        return engine.getSession();
    }

    /** Returns the protocol that was agreed through ALPN, if any. */
    public Optional<String> applicationProtocol() {
        return Optional.ofNullable(engine.getApplicationProtocol()).filter(name -> !name.isEmpty());
    }

    /** Returns the host name that the client asked for through SNI, if any. */
    public Optional<String> serverName() {
        return serverName(session());
    }

    static Optional<String> serverName(@Nullable SSLSession session) {
        if (session instanceof ExtendedSSLSession extended) {
            for (var name : extended.getRequestedServerNames()) {
                if (name instanceof SNIHostName host) {
                    return Optional.of(host.getAsciiName());
                }
            }
        }
        return Optional.empty();
    }

    @CheckReturnValue
    @Override
    public Future<Integer> read(ByteBuffer target) {
        return input.read(Buffers.writable(target));
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> readable() {
        return input.readable();
    }

    @CheckReturnValue
    @Override
    public Future<Long> write(ByteBuffer[] sources) {
        return output.write(sources);
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> flush() {
        return output.flush();
    }

    @CheckReturnValue
    @Override
    public Future<@Nullable Void> finishOutput() {
        return async(() -> {
            output.finish().await();
            output.finishTransport().await();
        });
    }

    /**
     * Sends close_notify and closes the stream below, waiting at most 5 s. It fails only if bytes of a dropped write
     * remain unsent. A client that wrote and never read also waits, within that limit, for the server to close.
     */
    @CheckReturnValue
    @Override
    public Future<@Nullable Void> closing() {
        return async(() -> {
            try {
                if (!closed) {
                    takeLeave().timeout(StreamErrors.CLOSE_LIMIT).await();
                }
            } catch (TimeoutException e) {
                if (output.holdsData()) {
                    throw StreamErrors.unsent(e);
                }
            } finally {
                closeNow();
            }
        });
    }

    @Override
    public void closeNow() {
        closed = true;
        input.close();
        transport.closeNow();
    }

    Future<@Nullable Void> handshake() {
        return async(() -> {
            try {
                while (true) {
                    switch (engine.getHandshakeStatus()) {
                        case NEED_WRAP -> {
                            new Checkpoint().await();
                            output.wrapControl();
                        }
                        case NEED_UNWRAP, NEED_UNWRAP_AGAIN ->
                            input.receiveHandshake().await();
                        case NEED_TASK -> blocking(this::runDelegatedTasks).await();
                        case NOT_HANDSHAKING, FINISHED -> {
                            (onlyTicketsRemain() ? output.offerControl() : output.flush()).await();
                            return;
                        }
                    }
                }
            } catch (SSLException e) {
                sendAlert().await();
                throw explained(e);
            }
        });
    }

    /** OpenSSL refuses a TLS 1.3 certificate with an alert in plain text, which the JDK calls "Unexpected exception". */
    private static SSLException explained(SSLException failure) {
        return failure instanceof SSLProtocolException && failure.getCause() instanceof GeneralSecurityException cause
                ? new SSLHandshakeException("The TLS handshake failed: " + cause.getMessage(), failure)
                : failure;
    }

    /** A TLS 1.3 client has finished before the server, and need never read what that sends last. */
    private boolean onlyTicketsRemain() {
        return !engine.getUseClientMode() && session().getProtocol().equals("TLSv1.3");
    }

    /** Signs, verifies and checks certificates, which takes milliseconds and may call code that blocks. */
    private void runDelegatedTasks() {
        for (Runnable task = engine.getDelegatedTask(); task != null; task = engine.getDelegatedTask()) {
            task.run();
        }
    }

    /** Tells the peer why the handshake failed, if it still listens. */
    private Future<@Nullable Void> sendAlert() {
        return async(() -> {
            try {
                output.finish().await();
                discardWhatHasCome().await();
            } catch (IOException _) {
                // The handshake's own failure is the one to report.
            }
        });
    }

    /**
     * Closing a socket with unread input resets it, which destroys our own bytes still on their way. TLS sends input
     * that the application knows nothing of: close_notify, and a server's session tickets. So that is read first.
     */
    private Future<@Nullable Void> takeLeave() {
        return async(() -> {
            if (output.holdsData()) {
                output.flush().await();
            }
            try {
                output.finish().await();
                if (engine.getUseClientMode() && output.wroteData() && input.isUntouched()) {
                    output.finishTransport().await();
                    input.discardRest().await();
                } else {
                    discardWhatHasCome().await();
                }
            } catch (IOException _) {
                // The peer has left already, and no byte of ours was waiting.
            }
        });
    }

    private Future<@Nullable Void> discardWhatHasCome() {
        return async(() -> {
            yieldNow().await(); // the race gives it a single poll, which needs a fresh budget
            race(input.discardRest(), Async.<@Nullable Void>ready(null)).await();
        });
    }
}
