package dev.roost.io;

import static dev.roost.executor.Async.async;
import static dev.roost.executor.Async.race;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_TASK;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;
import static javax.net.ssl.SSLEngineResult.Status.BUFFER_OVERFLOW;
import static javax.net.ssl.SSLEngineResult.Status.BUFFER_UNDERFLOW;
import static javax.net.ssl.SSLEngineResult.Status.CLOSED;

import dev.roost.executor.Future;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * The receiving half of a TLS connection. It decrypts into the caller's buffer only after a checkpoint, and never
 * awaits between that and returning, so a dropped read loses nothing.
 */
final class TlsInput {
    private static final ByteBuffer NO_ROOM = ByteBuffer.allocate(0);
    private static final byte HANDSHAKE_RECORD = 22;

    private final SSLEngine engine;
    private final ByteStream transport;
    private final TlsOutput output;
    private final Direction reading = new Direction("read");
    private volatile boolean closed;

    // Owned by the handshake, and then by whoever has entered `reading`.
    private final ByteQueue records = new ByteQueue();
    private final ByteQueue plaintext = new ByteQueue(); // the part of a record that did not fit the caller's buffer
    private boolean everRead;
    private boolean ended;
    private boolean paused; // decrypting stopped after a record with no data, and more may be queued
    private @Nullable IOException failure; // reported once the bytes before it are delivered, and for good

    TlsInput(SSLEngine engine, ByteStream transport, TlsOutput output) {
        this.engine = engine;
        this.transport = transport;
        this.output = output;
    }

    void close() {
        closed = true;
    }

    /** Gives the engine the next record of the handshake, and sends ours while it waits. */
    Future<@Nullable Void> receiveHandshake() {
        return async(() -> {
            while (unwrap(NO_ROOM).getStatus() == BUFFER_UNDERFLOW) {
                // Both sides may be sending at once, so neither may wait for its own write before it reads.
                Future<Boolean> fill = records.fillFrom(transport);
                boolean more = (output.isFlushed() ? fill : race(output.flush().map(_ -> true), fill)).await();
                if (!more) {
                    throw new SSLHandshakeException("The peer closed the connection during the TLS handshake");
                }
            }
            if (engine.isInboundDone()) {
                throw new SSLHandshakeException("The peer gave up the TLS handshake");
            }
        });
    }

    Future<Integer> read(ByteBuffer target) {
        return async(() -> {
            try (var _ = reading.enter()) {
                while (true) {
                    new Checkpoint().await();
                    int count = decrypt(target);
                    if (count > 0 || !target.hasRemaining()) {
                        return count;
                    }
                    if (failure != null) {
                        throw failure;
                    }
                    if (ended) {
                        return -1;
                    }
                    receive().await();
                }
            }
        });
    }

    Future<@Nullable Void> readable() {
        return async(() -> {
            try (var _ = reading.enter()) {
                while (true) {
                    new Checkpoint().await();
                    decrypt(NO_ROOM);
                    if (!plaintext.isEmpty() || failure != null || ended) {
                        return;
                    }
                    receive().await();
                }
            }
        });
    }

    /** Tells whether nothing has been read since the handshake. It is false while a read is under way. */
    boolean isUntouched() {
        if (!reading.tryEnter()) {
            return false;
        }
        try (reading) {
            return !everRead;
        }
    }

    /** Throws away the transport's bytes up to their end, unless somebody is reading them. */
    Future<@Nullable Void> discardRest() {
        return async(() -> {
            if (reading.tryEnter()) {
                try (reading) {
                    while (!ended && records.fillFrom(transport).await()) {
                        records.skip(records.size());
                    }
                }
            }
        });
    }

    private Future<@Nullable Void> receive() {
        return async(() -> {
            output.offerControl().await();
            if (paused) {
                return;
            }
            try {
                if (!records.fillFrom(transport).await()) {
                    failure = new SSLException("The connection ended without TLS close_notify: data may be truncated");
                }
            } catch (IOException e) {
                failure = e;
            }
        });
    }

    /** Decrypts whole records until some plaintext is left over, and returns how many bytes went to {@code target}. */
    private int decrypt(ByteBuffer target) throws IOException {
        if (closed) {
            throw StreamErrors.closed();
        }
        everRead = true;
        paused = false;
        int room = target.remaining();
        plaintext.moveTo(target);
        try {
            while (plaintext.isEmpty() && !records.isEmpty() && failure == null && !ended && decryptRecord(target)) {
                plaintext.moveTo(target);
            }
        } catch (SSLException e) {
            failure = e;
        }
        return room - target.remaining();
    }

    private boolean decryptRecord(ByteBuffer target) throws SSLException {
        ByteBuffer data = records.data();
        if (data.get(data.position()) == HANDSHAKE_RECORD) {
            throw renegotiation();
        }
        SSLEngineResult result = unwrap(target);
        if (result.getHandshakeStatus() == NEED_TASK) {
            throw renegotiation(); // tickets and key updates, which are allowed, need no task
        }
        ended = result.getStatus() == CLOSED;
        if (result.getHandshakeStatus() == NEED_WRAP) {
            output.wrapControl();
        }
        // A key update is short but costly, so each spends budget, or a peer could hold the worker with a run of them.
        paused = result.bytesConsumed() > 0 && result.bytesProduced() == 0;
        return !paused && result.getStatus() != BUFFER_UNDERFLOW;
    }

    /** Unwraps one record into {@code target} if it fits, and otherwise into {@link #plaintext}. */
    private SSLEngineResult unwrap(ByteBuffer target) throws SSLException {
        try {
            SSLEngineResult result = engine.unwrap(records.data(), target);
            if (result.getStatus() != BUFFER_OVERFLOW) {
                return result;
            }
            // No record that the engine accepts, and so no record's content, is larger than this.
            return engine.unwrap(
                    records.data(), plaintext.space(engine.getSession().getPacketBufferSize()));
        } finally {
            records.trim();
            plaintext.trim();
        }
    }

    private static SSLException renegotiation() {
        return new SSLException("The peer started a second TLS handshake. Renegotiation is not supported.");
    }
}
