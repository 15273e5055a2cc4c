package dev.roost.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.util.Collection;
import java.util.List;

/** A private key with its certificate chain: what a server or a client proves itself with. */
public final class TlsIdentity {
    private static final Integer DNS_NAME = 2;

    private final PrivateKey key;
    private final List<X509Certificate> chain;
    private final List<String> hostNames;

    /** Creates an identity from {@code key} and {@code chain}, in which the key's own certificate comes first. */
    public TlsIdentity(PrivateKey key, List<X509Certificate> chain) {
        if (chain.isEmpty()) {
            throw new IllegalArgumentException("The chain is empty. It needs at least the key's own certificate.");
        }
        this.key = requireNonNull(key, "key");
        this.chain = List.copyOf(chain);
        this.hostNames = hostNames(chain.getFirst());
        if (!belongTogether(key, chain.getFirst())) {
            throw new IllegalArgumentException("The key does not belong to the chain's first certificate, which is for "
                    + chain.getFirst().getSubjectX500Principal() + ". Put the key's own certificate first.");
        }
    }

    /**
     * Reads an identity from PEM files, blocking the thread. The key must be unencrypted PKCS #8, which begins with
     * {@code BEGIN PRIVATE KEY}. Both paths may name the same file.
     */
    public static TlsIdentity fromPem(Path chainFile, Path keyFile) throws IOException, GeneralSecurityException {
        List<X509Certificate> chain = Pem.certificates(chainFile);
        return new TlsIdentity(
                Pem.privateKey(keyFile, chain.getFirst().getPublicKey().getAlgorithm()), chain);
    }

    PrivateKey key() {
        return key;
    }

    List<X509Certificate> chain() {
        return chain;
    }

    boolean names(String host) {
        return hostNames.stream().anyMatch(host::equalsIgnoreCase);
    }

    /** A mismatch would otherwise show only at the peer, as a bad signature. */
    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) {
        if (key instanceof RSAKey own && certificate.getPublicKey() instanceof RSAKey certified) {
            return own.getModulus().equals(certified.getModulus()); // an RSASSA-PSS key would need parameters to sign
        }
        try {
            var signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "RSA" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            byte[] proof = signature.sign();
            var check = Signature.getInstance(signature.getAlgorithm());
            check.initVerify(certificate.getPublicKey());
            return verifies(check, proof);
        } catch (GeneralSecurityException _) {
            return key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm()); // the handshake will tell
        }
    }

    private static boolean verifies(Signature check, byte[] proof) {
        try {
            return check.verify(proof);
        } catch (SignatureException _) {
            return false; // it has the wrong length, so the key is of another size
        }
    }

    private static List<String> hostNames(X509Certificate certificate) {
        try {
            Collection<List<?>> names = certificate.getSubjectAlternativeNames();
            return names == null
                    ? List.of()
                    : names.stream()
                            .filter(name -> DNS_NAME.equals(name.get(0)))
                            .map(name -> (String) name.get(1))
                            .toList();
        } catch (CertificateParsingException e) {
            throw new IllegalArgumentException("The certificate's alternative names are malformed", e);
        }
    }
}
