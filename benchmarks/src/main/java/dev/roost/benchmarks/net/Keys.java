package dev.roost.benchmarks.net;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A throw-away certificate for the TLS load, which the server proves and the client trusts. */
public final class Keys {
    private static final Path STORE = Path.of("target", "loopback.p12");
    private static final String PASSWORD = "loopback";

    private Keys() {}

    /** Returns the command that makes the key store, having removed any old one. */
    public static List<String> creation() throws IOException {
        Files.deleteIfExists(STORE);
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        return List.of(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-keystore",
                STORE.toString(),
                "-storepass",
                PASSWORD);
    }

    static SSLContext context() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(STORE.toFile(), PASSWORD.toCharArray());
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
