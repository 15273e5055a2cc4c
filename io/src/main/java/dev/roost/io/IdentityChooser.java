package dev.roost.io;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Picks the identity for a handshake; an alias is an index into the list. The JDK's key manager picks by key type
 * before host name, and so would show the wrong certificate when hosts have keys of different types.
 */
final class IdentityChooser extends X509ExtendedKeyManager {
    private final List<TlsIdentity> identities;

    IdentityChooser(List<TlsIdentity> identities) {
        this.identities = List.copyOf(identities);
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String keyType, Principal @Nullable [] issuers, SSLEngine engine) {
        return alias(serving(TlsStream.serverName(engine.getHandshakeSession()).orElse("")), keyType);
    }

    @Override
    public @Nullable String chooseEngineClientAlias(
            String[] keyTypes, Principal @Nullable [] issuers, SSLEngine engine) {
        return alias(identities, keyTypes);
    }

    /** Returns the identities that name {@code host}, or else those with a wildcard for it, or else the first. */
    private List<TlsIdentity> serving(String host) {
        for (String name : List.of(host, "*" + host.substring(Math.max(host.indexOf('.'), 0)))) {
            var matching = identities.stream().filter(each -> each.names(name)).toList();
            if (!matching.isEmpty()) {
                return matching;
            }
        }
        return identities.subList(0, 1);
    }

    private @Nullable String alias(List<TlsIdentity> candidates, String... keyTypes) {
        for (TlsIdentity candidate : candidates) {
            if (Arrays.asList(keyTypes)
                    .contains(candidate.chain().getFirst().getPublicKey().getAlgorithm())) {
                return Integer.toString(identities.indexOf(candidate));
            }
        }
        return null;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return identities.get(Integer.parseInt(alias)).chain().toArray(X509Certificate[]::new);
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return identities.get(Integer.parseInt(alias)).key();
    }

    // The rest serve only SSLSocket.

    @Override
    public String @Nullable [] getClientAliases(String keyType, Principal @Nullable [] issuers) {
        return null;
    }

    @Override
    public String @Nullable [] getServerAliases(String keyType, Principal @Nullable [] issuers) {
        return null;
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal @Nullable [] issuers, Socket socket) {
        return null;
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal @Nullable [] issuers, Socket socket) {
        return null;
    }
}
