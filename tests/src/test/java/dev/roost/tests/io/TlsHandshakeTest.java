package dev.roost.tests.io;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;
import static dev.roost.tests.io.Certificates.AUTHORITY;
import static dev.roost.tests.io.Certificates.CLIENT;
import static dev.roost.tests.io.Certificates.LOCALHOST;
import static dev.roost.tests.io.Certificates.SERVER;
import static dev.roost.tests.io.Certificates.client;
import static dev.roost.tests.io.Certificates.connect;
import static dev.roost.tests.io.Certificates.expired;
import static dev.roost.tests.io.Certificates.identity;
import static dev.roost.tests.io.Certificates.issue;
import static dev.roost.tests.io.Certificates.selfSigned;
import static dev.roost.tests.io.Certificates.server;
import static dev.roost.tests.io.Payloads.readText;
import static dev.roost.tests.io.Payloads.sendAndFinish;
import static dev.roost.tests.io.Payloads.utf8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roost.executor.Future;
import dev.roost.io.MemoryStream;
import dev.roost.io.TlsClient;
import dev.roost.io.TlsIdentity;
import dev.roost.io.TlsServer;
import dev.roost.io.TlsStream;
import dev.roost.testkit.AsyncTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.io.TempDir;

class TlsHandshakeTest {
    private final MemoryStream.Ends wire = MemoryStream.pair();

    @AsyncTest
    void sendsNamesButNotAddressesThroughSni() throws Exception {
        assertThat(connect(CLIENT, SERVER, "localhost.").await().server().serverName())
                .hasValue("localhost");
        assertThat(connect(CLIENT, SERVER, "127.0.0.1").await().server().serverName())
                .isEmpty();
    }

    @AsyncTest
    void showsEachHostItsOwnCertificate() throws Exception {
        var wildcard = issue("*.roost.test").rsa2048().build();
        var exact = issue("api.roost.test").build();
        var server =
                server().identity(identity(wildcard)).identity(identity(exact)).build();
        var expected = Map.of("www.roost.test", wildcard, "API.roost.test", exact, "127.0.0.1", LOCALHOST);
        for (var host : expected.entrySet()) {
            var session =
                    connect(CLIENT, server, host.getKey()).await().client().session();
            assertThat(session.getPeerCertificates())
                    .containsExactly(host.getValue().certificate());
        }
    }

    @AsyncTest
    void agreesOnTheServersFavouriteProtocol() throws Exception {
        var server = server().applicationProtocols("h2", "http/1.1").build();
        var both = connect(client().applicationProtocols("http/1.1", "h2").build(), server, "localhost")
                .await();
        assertThat(both.client().applicationProtocol()).hasValue("h2");
        assertThat(both.server().applicationProtocol()).hasValue("h2");
        assertThat(connect(CLIENT, server, "localhost").await().client().applicationProtocol())
                .isEmpty();
        assertBothRefuse(client().applicationProtocols("imap").build(), server, "no_application_protocol");
    }

    @AsyncTest
    void refusesAnotherHostsCertificate() throws Exception {
        assertBothRefuse(CLIENT, TlsServer.create(identity(issue("other.test").build())), "matching localhost");
    }

    @AsyncTest
    void refusesAnExpiredCertificate() throws Exception {
        assertBothRefuse(CLIENT, TlsServer.create(identity(expired(issue("localhost")))), "validity check failed");
    }

    @AsyncTest
    void refusesAnExpiredCertificateThatIsTrustedDirectly() {
        var old = expired(selfSigned("localhost"));
        var client = TlsClient.builder().trust(List.of(old.certificate())).build();
        assertThatThrownBy(() -> connect(client, TlsServer.create(identity(old)), "localhost")
                        .await())
                .isInstanceOf(SSLHandshakeException.class)
                .hasMessageContaining("expired");
    }

    @AsyncTest
    void refusesAnUntrustedCertificate() throws Exception {
        assertBothRefuse(TlsClient.create(), SERVER, "certification path");
        assertBothRefuse(
                CLIENT, TlsServer.create(identity(selfSigned("localhost").build())), "PKIX");
    }

    @AsyncTest
    void admitsOnlyClientsWithAGoodCertificate() throws Exception {
        var server = server().requireClientCertificate(List.of(AUTHORITY.certificate()))
                .build();
        var member = client().identity(identity(issue("member").build())).build();
        assertThat(connect(member, server, "localhost")
                        .await()
                        .server()
                        .session()
                        .getPeerPrincipal()
                        .getName())
                .isEqualTo("CN=member");
        assertBothRefuse(CLIENT, server, "alert");
        for (var bad : List.of(selfSigned("stranger").build(), expired(issue("former")))) {
            assertBothRefuse(client().identity(identity(bad)).build(), server, "alert");
        }
    }

    @AsyncTest
    void aSilentPeerTimesOutAndIsClosed() throws Exception {
        assertThatThrownBy(() -> SERVER.handshake(wire.left()).await())
                .isInstanceOf(TimeoutException.class)
                .hasMessageContaining("TLS handshake");
        assertThat(readText(wire.right()).await()).isEmpty();
    }

    @AsyncTest
    void aDroppedHandshakeClosesItsTransport() throws Exception {
        assertThatThrownBy(() ->
                        SERVER.handshake(wire.left()).timeout(ofSeconds(1)).await())
                .isInstanceOf(TimeoutException.class);
        assertThat(readText(wire.right()).await()).isEmpty();
    }

    @AsyncTest
    void resumesASession() throws Exception {
        var checks = new RecordingTrust();
        var client = TlsClient.builder().context(checks.context()).build();
        for (int i = 0; i < 2; i++) {
            var connection = connect(client, SERVER, "localhost").await();
            sendAndFinish(connection.server(), utf8("hello")).await();
            assertThat(readText(connection.client()).await()).isEqualTo("hello");
        }
        assertThat(checks.threads).hasSize(1);
    }

    @AsyncTest
    void aGivenContextRunsOffTheWorkersAndStillChecksTheHost() throws Exception {
        var checks = new RecordingTrust();
        var client = TlsClient.builder().context(checks.context()).build();
        assertBothRefuse(client, TlsServer.create(identity(issue("other.test").build())), "matching localhost");
        assertThat(checks.threads).singleElement().matches(Thread::isVirtual);
    }

    @AsyncTest
    void readsPemFilesAndExplainsTheOnesItCannotUse(@TempDir Path folder) throws Exception {
        String combined = LOCALHOST.privateKeyPkcs8Pem() + LOCALHOST.certificatePem() + AUTHORITY.certificatePem();
        Path file = Files.writeString(folder.resolve("both.pem"), combined.replace("\n", "\r\n"));
        var session = connect(CLIENT, TlsServer.create(TlsIdentity.fromPem(file, file)), "localhost")
                .await()
                .client()
                .session();
        assertThat(session.getPeerCertificates()).hasSize(2);

        Path old = Files.writeString(folder.resolve("old.pem"), combined.replace("PRIVATE", "EC PRIVATE"));
        assertThatThrownBy(() -> TlsIdentity.fromPem(file, old))
                .isInstanceOf(GeneralSecurityException.class)
                .hasMessageContaining("openssl pkcs8");
        assertThatThrownBy(() -> new TlsIdentity(AUTHORITY.keyPair().getPrivate(), List.of(LOCALHOST.certificate())))
                .hasMessageContaining("does not belong");
    }

    @AsyncTest
    void explainsAKeyOfAnotherKind(@TempDir Path folder) throws Exception {
        var rsa = issue("localhost").rsa2048().build();
        Path chain = Files.writeString(folder.resolve("chain.pem"), LOCALHOST.certificatePem());
        Path key = Files.writeString(folder.resolve("key.pem"), rsa.privateKeyPkcs8Pem());
        assertThatThrownBy(() -> TlsIdentity.fromPem(chain, key)).hasMessageContaining(key + " holds no EC key");

        var pss = KeyPairGenerator.getInstance("RSASSA-PSS").generateKeyPair().getPrivate();
        assertThatThrownBy(() -> new TlsIdentity(pss, List.of(rsa.certificate())))
                .hasMessageContaining("does not belong");
    }

    @AsyncTest
    void explainsAHostNameThatCannotBeChecked() {
        var wire = MemoryStream.pair();
        assertThatThrownBy(CLIENT.handshake(wire.left(), "my_db", 443)::await)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("\"my_db\"");
    }

    private static void assertBothRefuse(TlsClient client, TlsServer server, String clientsReason) throws Exception {
        var wire = MemoryStream.pair();
        var ends = List.of(client.handshake(wire.left(), "localhost", 443), server.handshake(wire.right()));
        var failures =
                all(ends.stream().map(TlsHandshakeTest::failureOf).toList()).await();
        assertThat(failures.get(0)).isInstanceOf(SSLException.class).hasMessageContaining(clientsReason);
        assertThat(failures.get(1)).isInstanceOf(SSLException.class);
    }

    private static Future<Exception> failureOf(Future<TlsStream> handshake) {
        return async(() -> {
            try (var stream = handshake.await()) {
                readText(stream).await();
                return null;
            } catch (Exception e) {
                return e;
            }
        });
    }

    /** Trusts the test's authority, and notes where it was asked. */
    private static final class RecordingTrust implements X509TrustManager {
        final List<Thread> threads = new CopyOnWriteArrayList<>();

        SSLContext context() throws GeneralSecurityException {
            var context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {this}, null);
            return context;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {
            threads.add(Thread.currentThread());
            assertThat(catchThrowable(() -> chain[0].verify(AUTHORITY.keyPair().getPublic())))
                    .isNull();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {
            throw new UnsupportedOperationException();
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[] {AUTHORITY.certificate()};
        }
    }
}
