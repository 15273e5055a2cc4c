package dev.roost.tests.io;

import static dev.roost.executor.Async.all;
import static dev.roost.executor.Async.async;

import dev.roost.executor.Future;
import dev.roost.io.ByteStream;
import dev.roost.io.MemoryStream;
import dev.roost.io.TlsClient;
import dev.roost.io.TlsIdentity;
import dev.roost.io.TlsServer;
import dev.roost.io.TlsStream;
import java.util.List;
import okhttp3.tls.HeldCertificate;

/** An authority and its certificates, made afresh for each run. */
final class Certificates {
    static final HeldCertificate AUTHORITY =
            new HeldCertificate.Builder().certificateAuthority(0).build();
    static final HeldCertificate LOCALHOST =
            issue("localhost").addSubjectAlternativeName("127.0.0.1").build();
    static final TlsServer SERVER = server().build();
    static final TlsClient CLIENT = client().build();

    private Certificates() {}

    record Connection(TlsStream client, TlsStream server) {}

    static HeldCertificate.Builder selfSigned(String host) {
        return new HeldCertificate.Builder().commonName(host).addSubjectAlternativeName(host);
    }

    static HeldCertificate.Builder issue(String host) {
        return selfSigned(host).signedBy(AUTHORITY);
    }

    static HeldCertificate expired(HeldCertificate.Builder builder) {
        return builder.validityInterval(1_000, 2_000).build();
    }

    static TlsIdentity identity(HeldCertificate held) {
        return new TlsIdentity(held.keyPair().getPrivate(), List.of(held.certificate()));
    }

    static TlsServer.Builder server() {
        return TlsServer.builder().identity(identity(LOCALHOST));
    }

    static TlsClient.Builder client() {
        return TlsClient.builder().trust(List.of(AUTHORITY.certificate()));
    }

    static Future<Connection> connect(TlsClient client, TlsServer server, String host) {
        var wire = MemoryStream.pair();
        return connect(client.handshake(wire.left(), host, 443), server.handshake(wire.right()));
    }

    static Future<Connection> connect(ByteStream clientEnd, ByteStream serverEnd) {
        return connect(CLIENT.handshake(clientEnd, "localhost", 443), SERVER.handshake(serverEnd));
    }

    private static Future<Connection> connect(Future<TlsStream> client, Future<TlsStream> server) {
        return async(() -> {
            List<TlsStream> ends = all(List.of(client, server)).await();
            return new Connection(ends.get(0), ends.get(1));
        });
    }
}
