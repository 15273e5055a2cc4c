package dev.roost.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads PEM files. The JDK's own decoder is still a preview. */
final class Pem {
    private Pem() {}

    static List<X509Certificate> certificates(Path file) throws IOException, CertificateException {
        var factory = CertificateFactory.getInstance("X.509");
        List<X509Certificate> certificates = new ArrayList<>();
        for (byte[] encoded : sections(file, "CERTIFICATE")) {
            certificates.add((X509Certificate) factory.generateCertificate(new ByteArrayInputStream(encoded)));
        }
        if (certificates.isEmpty()) {
            throw new CertificateException(file + " has no BEGIN CERTIFICATE section. It must be a PEM file.");
        }
        return certificates;
    }

    static PrivateKey privateKey(Path file, String algorithm) throws IOException, GeneralSecurityException {
        List<byte[]> keys = sections(file, "PRIVATE KEY");
        if (keys.isEmpty()) {
            throw new InvalidKeySpecException(file + " has no BEGIN PRIVATE KEY section. Convert an encrypted, PKCS #1"
                    + " or SEC 1 key with `openssl pkcs8 -topk8 -nocrypt`.");
        }
        try {
            return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(keys.getFirst()));
        } catch (InvalidKeySpecException e) {
            throw new InvalidKeySpecException(
                    file + " holds no " + algorithm + " key, so it does not belong to the chain's first certificate.",
                    e);
        }
    }

    private static List<byte[]> sections(Path file, String label) throws IOException {
        return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                .matcher(Files.readString(file, ISO_8859_1))
                .results()
                .map(section -> Base64.getMimeDecoder().decode(section.group(1)))
                .toList();
    }
}
