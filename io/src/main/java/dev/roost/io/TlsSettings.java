package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.blocking;
import static java.util.Objects.requireNonNull;

import dev.roost.executor.Future;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * What a TLS client and a TLS server have in common.
 *
 * @param ownTrust whether the certificates to trust were listed, as opposed to left to the JDK or to a given context
 */
record TlsSettings(
        SSLContext context,
        boolean ownTrust,
        List<String> protocols,
        Duration timeout,
        Consumer<SSLParameters> tuning) {

    /** Sets up {@code engine}, with the user's own tuning last. */
    SSLEngine configure(SSLEngine engine, boolean client, Consumer<SSLParameters> role) {
        engine.setUseClientMode(client);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setApplicationProtocols(protocols.toArray(String[]::new));
        role.andThen(tuning).accept(parameters);
        engine.setSSLParameters(parameters);
        return engine;
    }

    /** Shakes hands over {@code transport}, and closes it unless that succeeds. */
    Future<TlsStream> handshake(ByteStream transport, Callable<SSLEngine> engines) {
        requireNonNull(transport, "transport");
        return async(() -> {
            try {
                return negotiate(transport, engines).timeout(timeout).await();
            } catch (TimeoutException _) {
                transport.closeNow();
                throw new TimeoutException("The TLS handshake did not finish within " + timeout);
            } catch (Throwable failure) {
                transport.closeNow();
                throw failure;
            }
        });
    }

    private Future<TlsStream> negotiate(ByteStream transport, Callable<SSLEngine> engines) {
        return async(() -> {
            // Off the workers, as a client generates its keys here, and the first engine loads the ciphers.
            SSLEngine engine = blocking(() -> {
                        SSLEngine created = engines.call();
                        created.beginHandshake();
                        return created;
                    })
                    .await();
            var stream = new TlsStream(engine, transport);
            stream.handshake().await();
            if (ownTrust) {
                checkDates(engine);
            }
            return stream;
        });
    }

    /** The JDK skips the dates of a certificate that is trusted directly, such as a self-signed one. */
    private static void checkDates(SSLEngine engine) throws SSLHandshakeException {
        try {
            ((X509Certificate) engine.getSession().getPeerCertificates()[0]).checkValidity();
        } catch (SSLPeerUnverifiedException _) {
            // A client, whose certificate the server's tuning made optional.
        } catch (CertificateException e) {
            throw new SSLHandshakeException("The peer's certificate is expired or not yet valid: " + e.getMessage(), e);
        }
    }

    /** The settings while a builder gathers them. */
    static final class Draft {
        final List<TlsIdentity> identities = new ArrayList<>();
        private final List<X509Certificate> trusted = new ArrayList<>();
        private List<String> protocols = List.of();
        private Duration timeout = Duration.ofSeconds(10);
        private Consumer<SSLParameters> tuning = _ -> {};
        private @Nullable SSLContext context;

        void trust(Collection<X509Certificate> certificates) {
            if (certificates.isEmpty()) {
                throw new IllegalArgumentException("There are no certificates to trust. Pass at least one.");
            }
            trusted.addAll(List.copyOf(certificates));
        }

        void protocols(String... names) {
            new SSLParameters().setApplicationProtocols(names); // rejects an empty name
            protocols = List.of(names);
        }

        void timeout(Duration limit) {
            if (!limit.isPositive()) {
                throw new IllegalArgumentException("The handshake timeout must be positive, but is " + limit);
            }
            timeout = limit;
        }

        void tune(Consumer<SSLParameters> change) {
            tuning = tuning.andThen(change);
        }

        void context(SSLContext given) {
            context = requireNonNull(given, "context");
        }

        boolean hasContext() {
            return context != null;
        }

        TlsSettings build() {
            if (context != null && !(identities.isEmpty() && trusted.isEmpty())) {
                throw new IllegalStateException("An SSLContext brings its own keys and trust. Set either it or them.");
            }
            try {
                SSLContext chosen = context != null ? context : newContext();
                return new TlsSettings(chosen, !trusted.isEmpty(), protocols, timeout, tuning);
            } catch (GeneralSecurityException | IOException e) {
                throw new IllegalStateException("This JVM cannot set up TLS: " + e.getMessage(), e);
            }
        }

        private SSLContext newContext() throws GeneralSecurityException, IOException {
            var created = SSLContext.getInstance("TLS");
            created.init(new KeyManager[] {new IdentityChooser(identities)}, trustManagers(), null);
            return created;
        }

        private TrustManager @Nullable [] trustManagers() throws GeneralSecurityException, IOException {
            if (trusted.isEmpty()) {
                return null; // the JDK's trust store
            }
            var store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (X509Certificate certificate : trusted) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
            var factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(store);
            return factory.getTrustManagers();
        }
    }
}
