package dev.roost.io;

import static dev.roost.executor.Async.async;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/**
 * Makes TLS connections. It checks the server's certificate and host name, and sends the name through SNI. Share one
 * client between tasks: it is immutable, and resumes the sessions that it has made.
 */
public final class TlsClient {
    private final TlsSettings settings;

    private TlsClient(TlsSettings settings) {
        this.settings = settings;
    }

    /** Returns a client that trusts the authorities in the JDK's trust store, which it reads now. */
    public static TlsClient create() {
        return builder().build();
    }

    /** Returns a builder with the settings of {@link #create()}. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a future that connects over TCP and does the {@link #handshake}. If it is dropped, nothing stays open. */
    @CheckReturnValue
    public Future<TlsStream> connect(String host, int port) {
        requireNonNull(host, "host");
        return async(() ->
                handshake(TcpStream.connect(host, port).await(), host, port).await());
    }

    /**
     * Returns a future that starts TLS on {@code transport}, with a server that must prove to be {@code host}, a name or
     * an IP address. The port only tells sessions apart. If it fails or is dropped, it closes the transport.
     *
     * <p>It fails with an {@link javax.net.ssl.SSLException} if either side refuses, and with a {@link
     * java.util.concurrent.TimeoutException} at the handshake timeout. In TLS 1.3 the server judges a client's
     * certificate after the client has finished, so that refusal fails the first read.
     */
    @CheckReturnValue
    public Future<TlsStream> handshake(ByteStream transport, String host, int port) {
        requireNonNull(host, "host");
        return settings.handshake(
                transport, () -> engine(host.endsWith(".") ? host.substring(0, host.length() - 1) : host, port));
    }

    private SSLEngine engine(String host, int port) {
        return settings.configure(settings.context().createSSLEngine(host, port), true, parameters -> {
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            parameters.setServerNames(serverNames(host));
        });
    }

    /** SNI carries names but not addresses. Left alone, the JDK would also omit a name that has no dot. */
    private static List<SNIServerName> serverNames(String host) {
        try {
            var _ = InetAddress.ofLiteral(host);
            return List.of();
        } catch (IllegalArgumentException _) {
            // It is a name.
        }
        try {
            return List.of(new SNIHostName(host));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The JDK cannot check a certificate against the host name \"" + host + "\". Give an IP address, or"
                            + " a name of letters, digits, hyphens and dots.",
                    e);
        }
    }

    /** The settings of a new client. */
    public static final class Builder {
        private final TlsSettings.Draft draft = new TlsSettings.Draft();

        private Builder() {}

        /** Trusts these authorities or self-signed certificates, in place of the JDK's. Repeated calls add up. */
        public Builder trust(Collection<X509Certificate> certificates) {
            draft.trust(certificates);
            return this;
        }

        /** Like {@link #trust(Collection)}, for a PEM file, which it reads now. */
        public Builder trust(Path pemFile) throws IOException, CertificateException {
            return trust(Pem.certificates(pemFile));
        }

        /** Proves {@code identity} to a server that asks for a client certificate. */
        public Builder identity(TlsIdentity identity) {
            draft.identities.add(requireNonNull(identity, "identity"));
            return this;
        }

        /** Offers these protocols through ALPN, such as {@code "h2"}. */
        public Builder applicationProtocols(String... names) {
            draft.protocols(names);
            return this;
        }

        /** Limits the handshake. The default is 10 s. */
        public Builder handshakeTimeout(Duration limit) {
            draft.timeout(limit);
            return this;
        }

        /** Takes keys and trust from {@code context}. The host name is still checked. */
        public Builder context(SSLContext context) {
            draft.context(context);
            return this;
        }

        /** Changes each connection's parameters, such as versions or cipher suites, after all else is set. */
        public Builder parameters(Consumer<SSLParameters> change) {
            draft.tune(change);
            return this;
        }

        /** Returns the client. */
        public TlsClient build() {
            return new TlsClient(draft.build());
        }
    }
}
