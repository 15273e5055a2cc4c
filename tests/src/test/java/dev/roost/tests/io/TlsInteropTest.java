package dev.roost.tests.io;

import static dev.roost.tests.io.Certificates.AUTHORITY;
import static dev.roost.tests.io.Certificates.CLIENT;
import static dev.roost.tests.io.Certificates.LOCALHOST;
import static dev.roost.tests.io.Certificates.SERVER;
import static dev.roost.tests.io.Certificates.expired;
import static dev.roost.tests.io.Certificates.issue;
import static dev.roost.tests.io.Certificates.selfSigned;
import static dev.roost.tests.io.EchoServer.ask;
import static dev.roost.tests.io.EchoServer.echoLines;
import static dev.roost.tests.io.Programs.after;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.io.BufferedStream;
import dev.roost.io.ChildProcess;
import dev.roost.testkit.EachReactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.List;
import javax.net.ssl.SSLHandshakeException;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems ship a curl and an openssl with other options")
class TlsInteropTest {
    @TempDir
    Path folder;

    @BeforeEach
    void prepare() throws Exception {
        Programs.require("openssl", "version");
        Files.writeString(folder.resolve("ca.pem"), AUTHORITY.certificatePem());
    }

    @EachReactor
    void curlFetchesWithAClientCertificateAndAlpn() throws Exception {
        Programs.require("curl", "--version");
        var tls = Certificates.server()
                .requireClientCertificate(folder.resolve("ca.pem"))
                .applicationProtocols("http/1.1")
                .build();
        String padding = ".".repeat(300_000);
        try (var server = new EchoServer(client -> {
            var secure = tls.handshake(client).await();
            try (var http = new BufferedStream(secure)) {
                while (!http.readLine().await().isEmpty()) {}
                http.writeString("HTTP/1.0 200 OK\r\n\r\n" + secure.session().getPeerPrincipal() + " "
                                + secure.applicationProtocol().orElseThrow() + padding)
                        .await();
            }
        })) {
            save(issue("curl").build());
            String curl = "curl -q -sS --noproxy * --cacert ca.pem https://127.0.0.1:" + server.port();
            assertThat(ChildProcess.run(command(curl + " --cert own.pem")).await())
                    .isEqualTo(new ChildProcess.Result(0, "CN=curl http/1.1" + padding, ""));
            assertThat(ChildProcess.run(command(curl)).await().exitCode()).isNotZero();
            assertThat(server.failures.take()).isInstanceOf(SSLHandshakeException.class);
        }
    }

    @EachReactor
    void opensslUpdatesItsKeysAndClosesCleanly() throws Exception {
        try (var server = echoServer();
                var openssl =
                        ChildProcess.start(openSslClient(server, "-tls1_3")).await()) {
            var console = new BufferedStream(openssl.stdio());
            for (String command : List.of("K", "k", "K")) {
                type(console, command);
                after("KEYUPDATE", console);
                type(console, "echo after " + command);
                assertThat(after("echo after ", console)).isEqualTo(command);
            }
            console.finishOutput().await();
            assertThat(openssl.whenExited().await()).isZero();
            server.stop.set();
            server.serving.await();
            assertThat(server.failures).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-tls1_3", "-tls1_2"})
    void theServerLearnsWhyOpensslRefusedIt(String version) throws Exception {
        Files.writeString(
                folder.resolve("ca.pem"),
                Certificates.selfSigned("other").build().certificatePem());
        try (var server = echoServer()) {
            assertThat(ChildProcess.run(openSslClient(server, version)).await().exitCode())
                    .isNotZero();
            assertThat(server.failures.take())
                    .isInstanceOf(SSLHandshakeException.class)
                    .hasMessageContaining("unknown_ca");
        }
    }

    @Test
    void opensslMayNotRenegotiate() throws Exception {
        try (var server = echoServer();
                var openssl =
                        ChildProcess.start(openSslClient(server, "-tls1_2")).await()) {
            var console = new BufferedStream(openssl.stdio());
            type(console, "echo first");
            after("echo first", console);
            type(console, "R");
            assertThat(server.failures.take()).hasMessageContaining("Renegotiation");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-tls1_3", "-tls1_2"})
    void talksToAnOpensslServer(String version) throws Exception {
        var client = Certificates.client()
                .applicationProtocols("reverse")
                .identity(Certificates.identity(issue("roost").build()))
                .build();
        try (var openssl = openSslServer(
                        LOCALHOST, version + " -alpn reverse -CAfile ca.pem -Verify 1 -verify_return_error");
                var secure = client.connect("localhost", portOf(openssl)).await()) {
            assertThat(secure.applicationProtocol()).hasValue("reverse");
            assertThat(ask(new BufferedStream(secure), "stressed").await()).isEqualTo("desserts");
        }
    }

    @Test
    void refusesOpensslServersWithBadCertificates() throws Exception {
        for (var bad : List.of(
                issue("other.test").build(),
                expired(issue("localhost")),
                selfSigned("localhost").build())) {
            try (var openssl = openSslServer(bad, "-tls1_3")) {
                int port = portOf(openssl);
                assertThatThrownBy(() -> CLIENT.connect("localhost", port).await())
                        .isInstanceOf(SSLHandshakeException.class)
                        .hasCauseInstanceOf(CertificateException.class);
            }
        }
    }

    private static EchoServer echoServer() throws IOException {
        return new EchoServer(
                client -> echoLines(SERVER.handshake(client).await()).await());
    }

    private ProcessBuilder openSslClient(EchoServer server, String version) {
        return command("openssl s_client -brief -CAfile ca.pem -verify_return_error -verify_hostname localhost "
                        + version + " -connect 127.0.0.1:" + server.port())
                .redirectErrorStream(true);
    }

    private ChildProcess openSslServer(HeldCertificate certificate, String options) throws Exception {
        save(certificate);
        return ChildProcess.start(command("openssl s_server -rev -accept 127.0.0.1:0 -cert own.pem " + options))
                .await();
    }

    private static int portOf(ChildProcess server) throws Exception {
        return Integer.parseInt(after("ACCEPT 127.0.0.1:", new BufferedStream(server.stdio())));
    }

    private static void type(BufferedStream console, String line) throws Exception {
        console.writeString(line + "\n").await();
        console.flush().await();
    }

    private void save(HeldCertificate held) throws IOException {
        Files.writeString(folder.resolve("own.pem"), held.certificatePem() + held.privateKeyPkcs8Pem());
    }

    private ProcessBuilder command(String words) {
        return new ProcessBuilder(words.split(" ")).directory(folder.toFile());
    }
}
