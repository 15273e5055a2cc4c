package dev.roost.io;

import static java.util.Objects.requireNonNull;

import dev.roost.executor.CheckReturnValue;
import dev.roost.executor.Future;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Collection;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/**
 * Answers TLS handshakes. It is immutable: share one between all connections, and call {@link #handshake} in each
 * connection's own task, so that a slow client holds up no other.
 */
public final class TlsServer {
    private final TlsSettings settings;
    private final boolean needsClientCertificate;

    private TlsServer(TlsSettings settings, boolean needsClientCertificate) {
        this.settings = settings;
        this.needsClientCertificate = needsClientCertificate;
    }

    /** Returns a server that proves {@code identity}, with default settings. */
    public static TlsServer create(TlsIdentity identity) {
        return builder().identity(identity).build();
    }

    /** Returns a builder, which needs an identity or a context. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns a future that starts TLS on {@code transport}. It fails with an {@link javax.net.ssl.SSLException} if
     * either side refuses, and with a {@link java.util.concurrent.TimeoutException} at the handshake timeout. If it
     * fails or is dropped, it closes the transport.
     */
    @CheckReturnValue
    public Future<TlsStream> handshake(ByteStream transport) {
        return settings.handshake(transport, this::engine);
    }

    private SSLEngine engine() {
        return settings.configure(
                settings.context().createSSLEngine(),
                false,
                parameters -> parameters.setNeedClientAuth(needsClientCertificate));
    }

    /** The settings of a new server. */
    public static final class Builder {
        private final TlsSettings.Draft draft = new TlsSettings.Draft();
        private boolean needsClientCertificate;

        private Builder() {}

        /**
         * Adds an identity. A client gets the one whose certificate names the host that it asked for through SNI, exactly
         * or else by a wildcard, or else the first.
         */
        public Builder identity(TlsIdentity identity) {
            draft.identities.add(requireNonNull(identity, "identity"));
            return this;
        }

        /** Refuses clients that have no certificate from one of {@code authorities}. Repeated calls add up. */
        public Builder requireClientCertificate(Collection<X509Certificate> authorities) {
            draft.trust(authorities);
            needsClientCertificate = true;
            return this;
        }

        /** Like {@link #requireClientCertificate(Collection)}, for a PEM file, which it reads now. */
        public Builder requireClientCertificate(Path pemFile) throws IOException, CertificateException {
            return requireClientCertificate(Pem.certificates(pemFile));
        }

        /** Accepts these protocols through ALPN, best first. A client that offers only others is refused. */
        public Builder applicationProtocols(String... names) {
            draft.protocols(names);
            return this;
        }

        /** Sets how long a client has for the handshake. The default is 10 s. */
        public Builder handshakeTimeout(Duration limit) {
            draft.timeout(limit);
            return this;
        }

        /** Takes keys and trust from {@code context}. To ask for client certificates, use {@link #parameters}. */
        public Builder context(SSLContext context) {
            draft.context(context);
            return this;
        }

        /** Changes each connection's parameters, as {@link TlsClient.Builder#parameters} does. */
        public Builder parameters(Consumer<SSLParameters> change) {
            draft.tune(change);
            return this;
        }

        /** Returns the server. */
        public TlsServer build() {
            if (draft.identities.isEmpty() && !draft.hasContext()) {
                throw new IllegalStateException("A TLS server needs a certificate. Call identity() or context().");
            }
            return new TlsServer(draft.build(), needsClientCertificate);
        }
    }
}
